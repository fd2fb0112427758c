// The live table, as the link's seat sees it.

import { $, deliver, download, element, events, gamePath, officialResult, pause, tell, tokenFor } from "./client.js";
import { MovePicker } from "./moves.js";

const id = decodeURIComponent(location.pathname.split("/").pop());
if (location.hash.length > 1) sessionStorage.setItem(`seat ${id}`, location.hash.slice(1));
addEventListener("hashchange", () => location.reload());
const token = tokenFor(id);
const picker = new MovePicker();
let view = null;
let sending = false;
let taken = 0; // the version that this page's latest move made

function showLine(line) {
  const by = line.acted_by && ` (made by ${line.acted_by})`;
  const item = element("li", {}, element("small", {}, `${line.step ?? ""} `), line.words ?? line.text, by);
  item.classList.toggle("dispute", !line.step && /^(claim|ruling) /.test(line.text));
  item.dataset.step = line.step ?? "";
  const rewound = !line.step && /^ruling rewind (\S+)/.exec(line.text)?.[1];
  const steps = [...$("lines").children].filter((other) => other.dataset.step);
  const first = steps.findIndex((other) => other.dataset.step === rewound);
  for (const other of steps.slice(0, first + 1)) other.classList.add("withdrawn");
  $("lines").prepend(item);
}

function showView() {
  const game = view.game[0].toUpperCase() + view.game.slice(1);
  const due = view.moves.length > 0;
  $("title").textContent = view.seat ? `${view.seat} · ${game}` : game;
  document.title = `${due ? "Your move · " : ""}${$("title").textContent}`;
  $("board").innerHTML = view.board; // drawn, and escaped, by the server
  $("board").querySelectorAll(".tl-player")[view.seat_index]?.classList.add("own");
  $("receipt").textContent = view.receipt;
  $("over").hidden = !view.finished;
  $("result").textContent = view.result ? officialResult(view.result) : "";
  // On a phone the moves cover the player's own cards.
  const hand = due && view.state.players[view.seat].hand;
  tell("hand", hand && `Your hand: ${hand.join(", ")}.`);
  const waitingFor = view.state.to_move?.join(", ");
  tell("waiting", !view.finished && !due && waitingFor && `Waiting for ${waitingFor}.`);
  picker.offer(view);
  lock();
}

// No move is chosen from a table that is known to be out of date.
const lock = () => ($("decide").disabled = sending || view.version < taken);

$("confirm").onclick = async () => {
  const body = { step: picker.chosen.text, version: view.version };
  sending = true;
  lock();
  tell("refusal", null);
  try {
    const onWait = () => tell("refusal", "Your move is not confirmed yet. Still trying…");
    picker.clear();
    taken = (await deliver(token, `${gamePath(id)}/steps`, body, onWait)).version;
    tell("refusal", null);
  } catch (error) {
    tell("refusal", error.message);
  }
  sending = false;
  showView();
};
$("replay").href = `${location.pathname}/replay`;
$("record").onclick = () =>
  download(token, `${gamePath(id)}/record`, `${id}.tlog`).catch((error) => tell("refusal", error.message));

for (let seen = 0; ; await pause(1000 + 1000 * Math.random())) {
  try {
    for await (const { isView, data } of events(token, `${gamePath(id)}/stream?boards=true`, seen)) {
      seen = data.version;
      tell("trouble", null);
      if (isView) {
        view = data;
        showView();
      } else {
        showLine(data);
      }
    }
  } catch (error) {
    if (error.status === 409) location.reload(); // the store was put back to a backup
    if (error.final) {
      $("table").hidden = true;
      tell("trouble", error.message);
      break;
    }
  }
  tell("trouble", "The connection is lost, so this table may be out of date. Trying again…");
}
