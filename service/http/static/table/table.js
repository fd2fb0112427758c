// The live table, as the link's seat sees it.

import { deliver, gamePath, newKey } from "../client.js";
import { download } from "../download.js";
import { byId, byIdOfType, element, fill, showMessage } from "../dom.js";
import { MovePicker, spotsAt } from "../picker.js";
import { forget, recall, remember } from "../storage.js";
import { shieldDoubleTaps } from "../taps.js";
import { tokenOfPage } from "../tokens.js";
import { capital, messageOf } from "../words.js";
import { historyItem, recapOf } from "./history.js";
import { follow } from "./stream.js";
import { tapEnded } from "./touch.js";

/** @import { HistoryRow, Move, ScoredRound, TableView } from "../api.js" */

/** @typedef {{ key: string, body: { step: string, version: number } }} UnsentMove */

const gameId = decodeURIComponent(location.pathname.split("/")[2]);
const token = tokenOfPage(gameId);
const picker = new MovePicker(byId("moves"), byId("middle"));

// Names in the browser's storage, which several seats may share.
const seatKey = `${gameId} ${token()?.slice(0, 8)}`;
const UNSENT_MOVE = `move ${seatKey}`;
const LAST_RECAP_SEEN = `scored ${seatKey}`;

/** @type {TableView | null} */
let latestView = null;
/** @type {HistoryRow[]} */
let rows = [];
let sending = false;
let versionOfOwnMove = 0;

/** @param {string | null} text */
const showRefusal = (text) => showMessage(byId("refusal"), text);

/** @param {TableView} view */
async function takeView(view) {
  // A new stream begins by repeating the latest view.
  if (view.version === latestView?.version && view.receipt === latestView.receipt) return;
  await tapEnded();
  if (view.history_is_whole) {
    rows = [];
    fill(byId("lines"));
  }
  rows.push(...view.history);
  byId("lines").prepend(...view.history.map(historyItem).reverse());
  if (!sending && latestView && view.version > latestView.version) showRefusal(null);
  latestView = view;
  draw();
}

const lastScoredRow = () => rows.filter((row) => row.scored).pop();

/** @param {TableView} view */
function hasUnseenRecap(view) {
  const row = lastScoredRow();
  return row !== undefined && !view.finished && recall(LAST_RECAP_SEEN) !== row.ref;
}

/**
 * The scoring that is shown instead of the board: one not yet seen, or the game's last.
 * @param {TableView} view
 */
function recapToShow(view) {
  const scored = lastScoredRow()?.scored;
  if (!scored) return null;
  const endsTheGame = view.finished && scored.round === view.state.round;
  return endsTheGame || hasUnseenRecap(view) ? scored : null;
}

/**
 * @param {TableView} view
 * @param {ScoredRound | null} recap
 */
function drawBoard(view, recap) {
  const board = byId("board");
  board.innerHTML = view.board; // Drawn, and escaped, by the server.
  // The seat's own holdings move to the top, where they stay in view.
  const holdings = board.querySelectorAll(".tl-player")[view.seat_index];
  fill(byId("own"));
  if (holdings) {
    byId("own").append(element("div", { className: board.children[0].className }, holdings));
  }
  fill(byId("recap"), recap ? recapOf(recap) : null);
  byId("recap").hidden = recap === null;
  byId("own").hidden = recap !== null;
  board.hidden = recap !== null;
}

/**
 * A ruling stays in view for two turns of the table.
 * @param {TableView} view
 */
function recentRuling(view) {
  const recentRows = rows.slice(-(2 * Object.keys(view.scores).length + 4));
  return recentRows.filter((row) => row.kind === "ruling").pop()?.words ?? null;
}

function latestMove() {
  const row = rows[rows.length - 1];
  if (row?.kind !== "step" || row.by_chance) return "";
  return [row.words, ...row.reckoning].join(" ");
}

/** @param {TableView} view */
const isToMove = (view) => view.seat !== null && view.moves.length > 0;

/** @param {TableView} view */
function waitingMessage(view) {
  if (sending) return "Sending…";
  if (isToMove(view) || hasUnseenRecap(view) || view.state.to_move.length === 0) return null;
  return `Waiting for ${view.state.to_move.join(", ")}.`;
}

/** @param {Move | null} chosen */
function showChoice(chosen) {
  byId("confirmation").hidden = !chosen;
  byId("latest").hidden = picker.isPicking;
}

function draw() {
  const view = latestView;
  if (!view) return;
  const title = [view.seat, capital(view.game)].filter(Boolean).join(" · ");
  byId("title").textContent = title;
  document.title = isToMove(view) ? `Your move · ${title}` : title;

  const recap = recapToShow(view);
  drawBoard(view, recap);
  byId("go-on").hidden = !hasUnseenRecap(view);
  byId("flip").hidden = false;
  byId("receipt").textContent = view.receipt;
  byId("over").hidden = !view.finished;
  byId("result").textContent = view.ending ? `${capital(view.ending)}.` : "";
  showMessage(byId("news"), recentRuling(view));
  byId("latest").textContent = recap ? "" : latestMove();
  showMessage(byId("waiting"), waitingMessage(view));

  const isUpToDate = !sending && view.version >= versionOfOwnMove;
  const mayMove = isToMove(view) && isUpToDate && !hasUnseenRecap(view);
  byId("decide").hidden = !mayMove;
  picker.offer(mayMove ? view.offers : [], showChoice);
}

/**
 * The move is remembered until it is answered, so that a reload goes on sending it.
 * @param {UnsentMove} move
 */
async function send(move) {
  remember(UNSENT_MOVE, move);
  sending = true;
  showRefusal(null);
  showMessage(byId("waiting"), "Sending…");
  byId("decide").hidden = true;
  try {
    /** @type {{ version: number }} */
    const answer = await deliver(token, `${gamePath(gameId)}/steps`, move, showRefusal);
    versionOfOwnMove = answer.version;
    showRefusal(null);
  } catch (error) {
    showRefusal(`Your move was not made. ${messageOf(error)}`);
  }
  forget(UNSENT_MOVE);
  sending = false;
  picker.clear();
  draw();
}

byId("confirm").onclick = () => {
  if (!picker.chosen || !latestView) return;
  send({ key: newKey(), body: { step: picker.chosen.text, version: latestView.version } });
};
byId("go-on").onclick = () => {
  remember(LAST_RECAP_SEEN, lastScoredRow()?.ref ?? null);
  draw();
  byId("middle").scrollTop = 0;
};
byId("flip").onclick = () => {
  const showsHistory = document.body.classList.toggle("flipped");
  byId("flip").textContent = showsHistory ? "Table" : "History";
};
byId("middle").onclick = ({ target }) => {
  if (!byId("decide").hidden) picker.tap(spotsAt(target));
};
byId("record").onclick = async () => {
  try {
    await download(token(), `${gamePath(gameId)}/record`, `${gameId}.tlog`);
  } catch (error) {
    showRefusal(messageOf(error));
  }
};
byIdOfType("replay", HTMLAnchorElement).href = `${location.pathname}/replay${location.hash}`;
addEventListener("hashchange", () => location.reload());
shieldDoubleTaps();

/** @type {UnsentMove | null} */
const unsent = recall(UNSENT_MOVE);
if (unsent) send(unsent);

follow(gameId, token, takeView, (text) => showMessage(byId("trouble"), text)).catch((error) => {
  for (const id of ["middle", "history", "turn"]) byId(id).hidden = true;
  showMessage(byId("trouble"), messageOf(error));
});
