// The live table, as the link's seat sees it.

import { deliver, gamePath, newKey } from "../client.js";
import { byId, byIdOfType, showMessage } from "../dom.js";
import { MovePicker, spotsAt } from "../picker.js";
import { forget, recall, remember } from "../storage.js";
import { shieldDoubleTaps } from "../taps.js";
import { tokenOfPage } from "../tokens.js";
import { capital, inContext, t } from "../translation.js";
import { messageOf } from "../words.js";
import { drawBoard } from "./board.js";
import { Calls } from "./call.js";
import { GameOver } from "./game-over.js";
import { showHistory } from "./history.js";
import { Rulings } from "./rulings.js";
import { incomeToShow, Scorings } from "./scorings.js";
import { follow } from "./stream.js";
import { tapEnded } from "./touch.js";

/** @import { HistoryRow, Move, TableView } from "../api.js" */
/** @import { Contact } from "./stream.js" */

/** @typedef {{ key: string, body: { step: string, version: number } }} UnsentMove */

const gameId = decodeURIComponent(location.pathname.split("/")[2]);
const token = tokenOfPage(gameId);
const picker = new MovePicker(byId("moves"), byId("middle"));

// Names in the browser's storage, which several seats may share.
const seatKey = `${gameId} ${token()?.slice(0, 8)}`;
const UNSENT_MOVE = `move ${seatKey}`;
const scorings = new Scorings(seatKey);
const rulings = new Rulings(seatKey);

/** @type {TableView | null} */
let latestView = null;
/** @type {HistoryRow[]} */
let rows = [];
/** @type {Contact} */
let contact = "current";
let sending = false;
let versionOfOwnMove = 0;

/** @param {string | null} text */
const showRefusal = (text) => showMessage(byId("refusal"), text);

const calls = new Calls(gameId, token, seatKey);
const gameOver = new GameOver(gameId, token, showRefusal);

/** @param {TableView} view */
async function takeView(view) {
  // A new stream begins by repeating the latest view.
  if (view.version === latestView?.version && view.receipt === latestView.receipt) return;
  await tapEnded();
  rows = view.history_is_whole ? view.history : [...rows, ...view.history];
  showHistory(view.history, view.history_is_whole);
  latestView = view;
  draw();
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
  if (sending) return t("Sending…");
  if (contact === "woken") return t("Fetching the table…");
  if (isToMove(view) || scorings.isUnread || view.state.to_move.length === 0) return null;
  return t("Waiting for {players:commas}.", { players: view.state.to_move });
}

/** @param {Move | null} chosen */
function showChoice(chosen) {
  byIdOfType("confirm", HTMLButtonElement).disabled = !chosen;
  byId("lately").hidden = picker.isPicking;
  // Only now, since the news that made a move fail may arrive together with its refusal.
  if (picker.isPicking && !sending) showRefusal(null);
}

function draw() {
  const view = latestView;
  if (!view) return;
  const title = [view.seat, capital(view.game)].filter(Boolean).join(" · ");
  byId("title").textContent = title;
  document.title = isToMove(view) ? t("Your move · {title}", { title }) : title;

  scorings.show(view, rows);
  rulings.show(rows);
  drawBoard(view, Boolean(scorings.shown?.board));
  gameOver.show(view);
  if (view.seat !== null) calls.update(rows);
  byId("call").hidden = view.seat === null;
  for (const id of ["standings", "flip"]) byId(id).hidden = false;
  byId("receipt").textContent = view.receipt;
  byId("income").textContent = incomeToShow(view, rows);
  byId("latest").textContent = scorings.shown ? "" : latestMove();
  drawTurn(view);
}

/** @param {TableView} view */
function drawTurn(view) {
  showMessage(byId("waiting"), waitingMessage(view));
  const hasOwnMove = !sending && view.version >= versionOfOwnMove;
  const mayMove = isToMove(view) && hasOwnMove && !scorings.isUnread;
  // What was picked before a sleep is still picked after it, if the same moves are on offer.
  byId("decide").hidden = !mayMove || contact !== "current";
  picker.offer(mayMove ? view.offers : [], showChoice);
}

/** @param {Contact} now */
function takeContact(now) {
  if (now === contact) return;
  contact = now;
  const lost = t("The connection is lost, so this table may be out of date. Trying again…");
  showMessage(byId("trouble"), contact === "lost" ? lost : null);
  if (latestView) drawTurn(latestView);
}

/**
 * The move is remembered until it is answered, so that a reload goes on sending it.
 * @param {UnsentMove} move
 */
async function send(move) {
  remember(UNSENT_MOVE, move);
  sending = true;
  showRefusal(null);
  showMessage(byId("waiting"), t("Sending…"));
  byId("decide").hidden = true;
  try {
    /** @type {{ version: number }} */
    const answer = await deliver(token, `${gamePath(gameId)}/steps`, move, showRefusal);
    versionOfOwnMove = answer.version;
    showRefusal(null);
  } catch (error) {
    showRefusal(t("Your move was not made. {reason}", { reason: messageOf(error) }));
  }
  forget(UNSENT_MOVE);
  sending = false;
  picker.clear();
  draw();
}

byId("confirm").onclick = () => {
  if (!picker.chosen || !latestView || sending) return;
  send({ key: newKey(), body: { step: picker.chosen.text, version: latestView.version } });
};
byId("go-on").onclick = () => {
  scorings.markRead();
  draw();
  byId("middle").scrollTop = 0;
};
byId("flip").onclick = () => {
  const showsHistory = document.body.classList.toggle("flipped");
  byId("flip").textContent = showsHistory
    ? t(inContext("the board, in place of the history", "Table"))
    : t("History");
};
byId("middle").onclick = ({ target }) => {
  if (!byId("decide").hidden) picker.tap(spotsAt(target));
};
byIdOfType("standings", HTMLAnchorElement).href = `${location.pathname}/standings${location.hash}`;
addEventListener("hashchange", () => location.reload());
shieldDoubleTaps();

/** @type {UnsentMove | null} */
const unsent = recall(UNSENT_MOVE);
if (unsent) send(unsent);

follow(gameId, token, takeView, takeContact).catch((error) => {
  const parts = [
    "middle",
    "history",
    "news",
    "turn",
    "call",
    "call-status",
    "calling",
    "standings",
  ];
  for (const id of parts) byId(id).hidden = true;
  showMessage(byId("trouble"), messageOf(error));
});
