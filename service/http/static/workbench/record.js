// Writing down a real table. Lines can be taken back until they are kept.

import { deliver, gamePath, keep, newKey, officialsToken } from "../client.js";
import { $, counted, element, fill, labelled, notice, row, soft, tell } from "../dom.js";
import { action, answerNotice, arrived, back, bench, item, look, picker, showPanel } from "./bench.js";
import { chooseForm, openForm } from "./forms.js";

const withLines = (pending, mode = bench.mode) => look({ mode, pending, line: "main", at: "end" });
const adding = (texts, mode = "record") => withLines([...bench.pending, ...texts.map((text) => ({ text }))], mode);
const addFilled = (filled) => (filled ? adding([filled.text]) : bench.redraw());
const undo = () => bench.pending.length > 0 && action("Undo", () => withLines(bench.pending.slice(0, -1)));

export async function keepPending() {
  await arrived();
  const { pending } = bench;
  if (!pending.length) return;
  const body = { lines: pending.map(({ text }) => text), version: bench.outline.version };
  pending[0].key ??= newKey();
  keep(`pending ${bench.id}`, pending); // so that not even a reload keeps them twice
  await deliver(officialsToken, `${gamePath(bench.id)}/lines`, body, (text) => tell($("trouble"), text), `${pending[0].key}-${pending.length}`);
  await look({ pending: [], news: [notice("good", `${counted(pending.length, "line")} kept.`)] });
}

export function drawRecord() {
  const { stage, outline, pending } = bench;
  const step = outline.steps[outline.steps.length - 1];
  const due = stage.forms.find((shape) => shape.due);
  const answer = step?.is_step && outline.disputed.find(({ ref }) => ref === step.ref);
  if (answer) $("notices").append(answerNotice(answer));
  const tools = () => [
    due && action(`${due.title}…`, () => openForm(due, stage.options, addFilled), "primary"),
    stage.round_over && !stage.finished && action(`Begin round ${stage.round + 1}`, () => adding([`round ${stage.round + 1}`]), "primary"),
    !stage.round_over && !due && action("Don't know", unknownStep),
    !stage.round_over && action("Skip ahead", skipAhead),
    action("Other…", otherLines),
    undo(),
    pending.length > 0 && action(`Keep ${counted(pending.length, "line")}`, keepPending),
  ];
  bench.onChoice = (move) => {
    const picking = picker.picked.length > 0;
    const sum = move?.sum_word && element("input", { type: "number", min: 0, inputMode: "numeric" });
    const confirm = move && action("Confirm", () => adding([sum?.value ? `${move.text} ${move.sum_word} ${sum.value}` : move.text]), "primary");
    fill($("caption"), !picking && step?.is_step && soft(`${step.ref} ${step.words.length > 120 ? "is written down." : step.words}`));
    fill($("tools"), row(sum && labelled(`£ really ${move.sum_word}, if seen`, sum), picking && !move ? action("It was none of these", otherMoves) : !picking && tools(), confirm));
  };
  picker.offer(due ? [] : stage.moves);
}

function unknownStep() {
  const { forms, options } = bench.stage;
  openForm(forms.find(({ blanks }) => blanks[0].written === "{}: ?"), options, addFilled);
}

function skipAhead() {
  const { round, last_round: last } = bench.stage;
  showPanel("Skip ahead",
    item("To a later point of this round", "Then tap in how the table lies, as far as you know it.", () => adding(["..."], "set")),
    round < last && item("To the next round", "The rest of this one is not written down.", () => adding(["...", `round ${round + 1}`])),
    back());
}

const otherMoves = () => chooseForm("Which kind of move?", bench.stage, ["move"], addFilled);

function otherLines() {
  const choosing = (title, kinds) => () => chooseForm(title, bench.stage, kinds, addFilled);
  showPanel("What else was there?",
    item("A move that is not offered", "It is kept as played, and its fault is shown.", otherMoves),
    item("Cards dealt or laid out", "", choosing("Which cards?", ["chance"])),
    item("How the table lies", "Tap cards, workers and holdings.", () => look({ mode: "set" })),
    item("Scores, the result, or something else that was seen", "", choosing("What was seen?", ["seen"])),
    back());
}

// Since the last move or skip, there is one line for each form, and a further tap changes it.
function declare(shape, spot) {
  const { pending } = bench;
  const first = pending.map(({ title }) => !title).lastIndexOf(true) + 1;
  const place = pending.findIndex(({ title }, n) => n >= first && title === shape.title);
  const done = (filled) => withLines((place < 0 ? [...pending, filled] : pending.map((old, n) => (n === place ? filled : old))).filter(Boolean));
  openForm(shape, bench.stage.options, done, { spot, values: pending[place]?.values });
}

export function tapToSet(spots) {
  for (const spot of spots) {
    const shape = bench.stage.forms.find(({ blanks }) => blanks.some((blank) => blank.spot === spot));
    if (shape) return declare(shape, spot);
  }
}

export function drawSetting() {
  const others = bench.stage.forms.filter(({ kind }) => kind === "seen").map((shape) => item(shape.title, "", () => declare(shape, "")));
  fill($("caption"), soft("Tap a part of the table to say what lies there. What you leave out stays unknown."));
  fill($("tools"), row(
    action("From a list…", () => showPanel("What was seen?", others, back())), undo(),
    action("Now the move", () => look({ mode: "record" }), "primary")));
}
