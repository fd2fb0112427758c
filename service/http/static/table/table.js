// The live table, as the link's seat sees it.

import { deliver, download, gamePath, keep, kept, newKey, tokenOfPage } from "../client.js";
import { $, capital, element, fill, tell } from "../dom.js";
import { MovePicker, spotsAt } from "../picker.js";
import { historyItem, recapOf } from "./history.js";
import { follow } from "./stream.js";
import { tapEnded } from "./touch.js";

const id = decodeURIComponent(location.pathname.split("/").pop());
const token = tokenOfPage(id);
const OWN = `${id} ${token()?.slice(0, 8)}`; // several seats may share a browser
const picker = new MovePicker($("moves"), $("middle"), (chosen) => {
  $("confirm").parentElement.hidden = !chosen;
  $("latest").hidden = picker.picked.length > 0;
});
let view = null;
let rows = [];
let sending = false;
let taken = 0; // the version that this page's latest move made

async function takeView(next) {
  if (next.version === view?.version && next.receipt === view.receipt) return; // a new stream repeats it
  await tapEnded();
  if (next.history_is_whole) {
    rows = [];
    $("lines").replaceChildren();
  }
  rows.push(...next.history);
  $("lines").prepend(...next.history.map(historyItem).reverse());
  if (!sending && next.version > (view?.version ?? next.version)) tell($("refusal"), null);
  view = next;
  show();
}

const lastScored = () => rows.filter((row) => row.scored).pop();

function showBoard() {
  $("board").innerHTML = view.board; // drawn, and escaped, by the server
  const own = $("board").querySelectorAll(".tl-player")[view.seat_index];
  fill($("own"), own && element("div", { className: $("board").firstElementChild.className }, own));
}

// A ruling stays in view for two turns of the table.
function newRuling() {
  const ruling = rows.map(({ kind }) => kind).lastIndexOf("ruling");
  return ruling >= 0 && rows.length - ruling <= 2 * Object.keys(view.scores).length + 4 ? rows[ruling].words : null;
}

function show() {
  const due = view.moves.length > 0 && view.seat !== null;
  const [last, scored] = [rows[rows.length - 1], lastScored()];
  const unseen = Boolean(scored) && !view.finished && kept(`scored ${OWN}`) !== scored.ref;
  const recap = unseen || (view.finished && scored?.scored.round === view.state.round);
  $("title").textContent = [view.seat, capital(view.game)].filter(Boolean).join(" · ");
  document.title = `${due ? "Your move · " : ""}${$("title").textContent}`;
  showBoard();
  fill($("recap"), recap && recapOf(scored.scored));
  $("recap").hidden = !recap;
  $("board").hidden = $("own").hidden = recap;
  $("go-on").hidden = !unseen;
  $("flip").hidden = false;
  $("receipt").textContent = view.receipt;
  $("over").hidden = !view.finished;
  $("result").textContent = view.ending ? `${capital(view.ending)}.` : "";
  tell($("news"), newRuling());
  $("latest").textContent = last.kind === "step" && !last.by_chance && !recap ? [last.words, ...last.reckoning].join(" ") : "";
  const waitingFor = !due && !unseen && view.state.to_move.join(", ");
  tell($("waiting"), sending ? "Sending…" : waitingFor && `Waiting for ${waitingFor}.`);
  $("decide").hidden = !due || unseen || sending || view.version < taken; // not from a table that is out of date
  picker.offer($("decide").hidden ? [] : view.offers);
}

// It is kept until it is answered, so that a reload goes on sending it.
async function send(move) {
  keep(`move ${OWN}`, move);
  sending = true;
  tell($("refusal"), null);
  tell($("waiting"), "Sending…");
  $("decide").hidden = true;
  try {
    const onWait = (text) => tell($("refusal"), text);
    taken = (await deliver(token, `${gamePath(id)}/steps`, move.body, onWait, move.key)).version;
    tell($("refusal"), null);
  } catch (error) {
    tell($("refusal"), `Your move was not made. ${error.message}`);
  }
  keep(`move ${OWN}`, null);
  sending = false;
  picker.clear();
  if (view) show();
}

$("confirm").onclick = () => send({ key: newKey(), body: { step: picker.chosen.text, version: view.version } });
$("go-on").onclick = () => {
  keep(`scored ${OWN}`, lastScored().ref);
  show();
  $("middle").scrollTop = 0;
};
$("flip").onclick = () => {
  $("flip").textContent = document.body.classList.toggle("flipped") ? "Table" : "History";
};
$("middle").onclick = ({ target }) => {
  if (!$("decide").hidden) picker.tap(spotsAt(target));
};
$("replay").href = `${location.pathname}/replay${location.hash}`;
$("record").onclick = () =>
  download(token(), `${gamePath(id)}/record`, `${id}.tlog`).catch((error) => tell($("refusal"), error.message));
addEventListener("hashchange", () => location.reload());

if (kept(`move ${OWN}`)) send(kept(`move ${OWN}`));
follow(id, token, takeView, (text) => tell($("trouble"), text)).catch((error) => {
  for (const part of ["middle", "history", "turn"]) $(part).hidden = true;
  tell($("trouble"), error.message);
});
