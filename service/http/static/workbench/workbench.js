// The workbench: one game, to look at, record, rule on and try other moves in.

import { followSignOut, kept, officialsToken, takeTokenFromAddress } from "../client.js";
import { $, capital, copy, drawn, element, fill, notice, placeOf, row } from "../dom.js";
import { spotsAt } from "../picker.js";
import { action, bench, guarded, look, picker, refAt, shownAt } from "./bench.js";
import { drawHosted } from "./hosted.js";
import { drawOverview } from "./overview.js";
import { drawRecord, drawSetting, keepPending, tapToSet } from "./record.js";
import { drawRuling } from "./rule.js";
import { askToSave } from "./saving.js";
import { drawTry, offerLegalMoves, tryHere } from "./try.js";

const MODES = { table: drawTable, game: drawOverview, record: drawRecord, set: drawSetting, move: drawHosted, rule: drawRuling, try: drawTry };

const afterKeeping = (work) => async () => {
  await keepPending();
  await work();
};

function tabs() {
  const { hosted, finished } = bench.outline;
  const atTheEnd = { line: "main", at: "end", tried: [] };
  /** @type {any[][]} */
  const all = [
    ["table", "Table", () => look({ mode: "table", tried: [] })],
    ["game", "Game", () => look({ mode: "game", tried: [], line: bench.line })],
    !hosted && ["record", "Record", () => look({ mode: "record", ...atTheEnd })],
    hosted && !finished && ["move", "Move", () => look({ mode: "move", ...atTheEnd })],
    ["rule", "Rule", afterKeeping(() => look({ mode: "rule", ...atTheEnd, at: bench.line === "main" ? bench.at : "end" }))],
    ["try", "Try", afterKeeping(() => (bench.mode === "try" ? bench.redraw() : tryHere()))],
  ];
  return all.filter(Boolean).map(([mode, label, work]) => {
    const tab = action(label, work);
    tab.setAttribute("aria-current", `${mode === (bench.mode === "set" ? "record" : bench.mode)}`);
    return tab;
  });
}

const goTo = (at) => look({ at: refAt(Math.max(0, Math.min(at, bench.outline.steps.length))) });

function drawTable() {
  const { stage, outline } = bench;
  const marked = outline.steps.map((step, n) => step.signs.length && n + 1).filter(Boolean);
  const nextMark = marked.find((at) => at > stage.at) ?? marked[0];
  const steer = (sign, label, at) => {
    const made = action(sign, () => goTo(at));
    made.setAttribute("aria-label", label);
    return made;
  };
  const sums = outline.steps[stage.at - 1]?.reckoning.join(" ");
  fill($("caption"), element("p", {}, element("span", { className: "ref" }, `${stage.ref} `), stage.words, " ", sums && element("b", {}, sums)));
  fill($("tools"), element("div", { className: "row steering" },
    steer("|‹", "Start", 0), steer("‹", "Previous step", stage.at - 1), steer("›", "Next step", stage.at + 1),
    steer("›|", "End", outline.steps.length), nextMark && steer("!", "Next finding, claim or ruling", nextMark)));
  if (stage.at === outline.steps.length && stage.finished) $("notices").append(drawn(outline.result, "notice good"));
}

function drawNotices() {
  const { stage, outline, line, mode } = bench;
  const detail = drawn(stage.detail);
  const urgent = mode === "try" ? [] : [...detail.querySelectorAll(".notice")];
  const open = line === "main" && outline.findings.find((found) => shownAt(found) === stage.ref && !found.ruling);
  const remedies = open && urgent.length > 0 && row(
    action("Rule on it", afterKeeping(() => look({ mode: "rule", at: stage.ref }))),
    open.ref === open.step && action("Legal moves instead", afterKeeping(() => offerLegalMoves(stage.ref))));
  const detour = line !== "main" && mode !== "try" && notice("ruling", row(
    `Not the game, but ${outline.lines.find(({ name }) => name === line).title}.`,
    action("Leave", () => look({ line: "main", at: "end" }), "link")));
  fill($("notices"), bench.news, detour, urgent, remedies);
  fill($("detail"), detail);
}

bench.redraw = () => {
  const { outline, stage } = bench;
  document.title = placeOf(outline.about) || `${capital(outline.game)}: ${outline.players.join(", ")}`;
  $("title").textContent = placeOf(outline.about) || capital(outline.game);
  $("save").hidden = outline.unsaved === null;
  $("save").className = outline.unsaved || bench.pending.length ? "primary" : "";
  $("board").innerHTML = stage.board; // drawn, and escaped, by the server
  document.body.classList.remove("panelled");
  document.body.classList.toggle("setting", bench.mode === "set");
  bench.onChoice = () => {};
  picker.offer([]);
  for (const part of ["caption", "tools", "panel"]) fill($(part));
  fill($("tabs"), tabs());
  drawNotices();
  MODES[bench.mode]();
  if ($("notices").firstChild) $("stage").scrollTop = 0;
};

$("board").onclick = ({ target }) => {
  if (bench.mode === "set") tapToSet(spotsAt(target));
  else picker.tap(spotsAt(target));
};
addEventListener("click", (event) => {
  const { at, ref } = /** @type {any} */ (event.target).closest("[data-at], [data-ref]")?.dataset ?? {};
  if (at || ref) guarded(() => look({ mode: "table", at: ref ?? refAt(Number(at)), tried: [] }))();
});
$("copy").onclick = () => {
  $("copy").textContent = copy(location.href) ? "Copied" : "Copy link";
  setTimeout(() => $("copy").replaceChildren("Copy link"), 2000);
};
$("save").onclick = guarded(askToSave);
addEventListener("keydown", ({ key }) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way && bench.mode === "table" && !$("panel").firstChild) guarded(() => goTo(bench.stage.at + way))();
});
addEventListener("hashchange", () => location.reload());

takeTokenFromAddress();
followSignOut();
if (!officialsToken()) {
  sessionStorage.setItem("wanted", location.hash);
  location.replace("/");
}
const given = new URLSearchParams(location.hash.slice(1));
bench.id = given.get("game") ?? "";
guarded(async () => {
  const mode = given.get("mode") in MODES ? given.get("mode") : "table";
  const pending = kept(`pending ${bench.id}`) ?? (mode === "set" ? [{ text: "..." }] : []);
  const place = { line: given.get("line") ?? "main", at: given.get("at") ?? "end" };
  await look(pending.length ? { mode: mode === "set" ? mode : "record", pending } : { mode, ...place });
  const first = bench.outline.findings.find(({ ruling }) => !ruling);
  if (first && bench.mode === "table" && !given.has("at") && place.line === "main") await look({ at: shownAt(first) });
})();
