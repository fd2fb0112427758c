// Writing down a real table. Lines can be taken back until they are kept.

import { change } from "../changes.js";
import { gamePath, hasCode, newKey } from "../client.js";
import { byId, element, fill, notice, row, showMessage, soft } from "../dom.js";
import { labelled } from "../fields.js";
import { counted } from "../words.js";
import { action, answerNotice, backButton, menuItem, picker, showPanel } from "./controls.js";
import { chooseLineForm, openLineForm } from "./line-forms.js";
import { gameId, redraw, rememberPending, show, shown, view, viewSettled } from "./view.js";

/** @import { LineForm, Move, Step } from "../api.js" */
/** @import { OnFilled } from "./line-forms.js" */
/** @import { Mode, PendingLine } from "./view.js" */

const LONGEST_CAPTION = 120;

// In a record's notation.
export const SKIP = "...";
const UNKNOWN_STEP = "{}: ?";

/** @param {PendingLine[]} pending */
function setPending(pending, mode = view.mode) {
  return show({ mode, pending, branch: "main", at: "end" });
}

/**
 * @param {string[]} texts
 * @param {Mode} [mode]
 */
function addLines(texts, mode = "record") {
  return setPending([...view.pending, ...texts.map((text) => ({ text }))], mode);
}

/** @type {OnFilled} */
const addFilledLine = (line) => (line ? addLines([line.text]) : redraw());

function undoButton() {
  if (view.pending.length === 0) return null;
  return action("Undo", () => setPending(view.pending.slice(0, -1)));
}

/**
 * Before work on the game as it is kept. A kept line cannot be taken back, so this asks first.
 * @returns {Promise<boolean>} Whether no tapped line is left.
 */
export async function askToKeepPending() {
  await viewSettled();
  const count = view.pending.length;
  const question = `Keep the ${counted(count, "line")} that you have tapped? You can then no longer undo.`;
  if (count > 0 && !confirm(question)) return false;
  await keepPending();
  return view.pending.length === 0;
}

async function keepPending() {
  await viewSettled();
  const { pending } = view;
  if (pending.length === 0) return;
  // The key is remembered with the lines, so that not even a reload keeps them twice.
  pending[0].key ??= newKey();
  rememberPending();
  const key = `${pending[0].key}-${pending.length}`;
  const { version, receipt } = shown().outline;
  const body = { lines: pending.map(({ text }) => text), version, receipt };
  /** @param {string} text */
  const onWait = (text) => showMessage(byId("trouble"), text);
  try {
    await change(`${gamePath(gameId)}/lines`, body, onWait, key);
  } catch (error) {
    if (!hasCode(error, "stale")) throw error;
    const text =
      "Nothing was kept, because the game was changed elsewhere. Your lines now follow its new " +
      "last line. Undo those that are there twice or no longer fit, and tap Keep again.";
    await show({ mode: "record", pending, at: "end", news: notice("bad", text) });
    return;
  }
  await show({ pending: [], news: notice("good", `${counted(pending.length, "line")} kept.`) });
}

export function drawRecord() {
  const { stage, outline } = shown();
  const last = outline.steps[outline.steps.length - 1];
  const lastStep = last?.is_step ? last : null;
  const answer = outline.disputed.find(({ ref }) => ref === lastStep?.ref);
  if (answer) byId("notices").append(answerNotice(answer));

  const dueForm = stage.forms.find(({ due }) => due);
  picker.offer(dueForm ? [] : stage.moves, (move) => {
    fill(byId("caption"), lastStep && !picker.isPicking ? stepCaption(lastStep) : null);
    const tools = picker.isPicking ? [] : recordingTools(dueForm);
    if (move) {
      const { sumField, confirmButton } = confirmation(move);
      fill(byId("tools"), row(sumField, tools, confirmButton));
    } else if (picker.isPicking) {
      fill(byId("tools"), row(action("It was none of these", askForOtherMove)));
    } else {
      fill(byId("tools"), row(tools));
    }
  });
}

/** @param {Step} step */
function stepCaption({ ref, words }) {
  return soft(words.length > LONGEST_CAPTION ? `${ref} is written down.` : `${ref} ${words}`);
}

/**
 * The button that adds the move and, if the move has a sum, a field for what was really paid.
 * @param {Move} move
 */
function confirmation({ text, sum_word: sumWord }) {
  const sum = element("input", { type: "number", min: "0", inputMode: "numeric" });
  const add = () => addLines([sum.value ? `${text} ${sumWord} ${sum.value}` : text]);
  return {
    sumField: sumWord ? labelled(`£ really ${sumWord}, if seen`, sum) : null,
    confirmButton: action("Add", add, "primary"),
  };
}

/** @param {LineForm | undefined} dueForm The chance line that the table waits for. */
function recordingTools(dueForm) {
  const { stage } = shown();
  const tools = [];
  if (dueForm) {
    const open = () => openLineForm(dueForm, stage.options, addFilledLine);
    tools.push(action(`${dueForm.title}…`, open, "primary"));
  }
  if (!stage.round_over) {
    if (!dueForm) tools.push(action("Don't know", askForUnknownStep));
    tools.push(action("Skip ahead", askHowFarToSkip));
  } else if (!stage.finished) {
    const round = stage.round + 1;
    tools.push(action(`Begin round ${round}`, () => addLines([`round ${round}`]), "primary"));
  }
  tools.push(action("Other…", askForOtherLine), undoButton());
  if (view.pending.length > 0) {
    tools.push(action(`Keep ${counted(view.pending.length, "line")}`, keepPending));
  }
  return tools;
}

function askForUnknownStep() {
  const { forms, options } = shown().stage;
  const lineForm = forms.find(({ blanks }) => blanks[0].written === UNKNOWN_STEP);
  if (lineForm) openLineForm(lineForm, options, addFilledLine);
}

function askHowFarToSkip() {
  const { round, last_round: lastRound } = shown().stage;
  const items = [
    menuItem(
      "To a later point of this round",
      "Then tap in how the table lies, as far as you know it.",
      () => addLines([SKIP], "set"),
    ),
  ];
  if (round < lastRound) {
    const skip = () => addLines([SKIP, `round ${round + 1}`]);
    items.push(menuItem("To the next round", "The rest of this one is not written down.", skip));
  }
  showPanel("Skip ahead", items, backButton());
}

/**
 * @param {string} question
 * @param {LineForm["kind"]} kind
 */
function askForLine(question, kind) {
  chooseLineForm(question, shown().stage, [kind], addFilledLine);
}

const askForOtherMove = () => askForLine("Which kind of move?", "move");

function askForOtherLine() {
  showPanel(
    "What else was there?",
    menuItem(
      "A move that is not offered",
      "It is kept as played, and its fault is shown.",
      askForOtherMove,
    ),
    menuItem("Cards dealt or laid out", "", () => askForLine("Which cards?", "chance")),
    menuItem("How the table lies", "Tap cards, workers and holdings.", () => show({ mode: "set" })),
    menuItem("Scores, the result, or something else that was seen", "", () =>
      askForLine("What was seen?", "seen"),
    ),
    backButton(),
  );
}

/**
 * The index of the pending line that this form has made since the last move or skip, or -1.
 * @param {LineForm} lineForm
 */
function indexOfDeclaration(lineForm) {
  for (let index = view.pending.length - 1; index >= 0; index -= 1) {
    const { title } = view.pending[index];
    if (!title) break;
    if (title === lineForm.title) return index;
  }
  return -1;
}

/**
 * Each form makes one line, and a further tap changes that line.
 * @param {LineForm} lineForm
 * @param {string} spot
 */
function declare(lineForm, spot) {
  const { pending } = view;
  const index = indexOfDeclaration(lineForm);
  /** @type {OnFilled} */
  const onFilled = (line) => {
    const made = line ? [line] : [];
    if (index < 0) return setPending([...pending, ...made]);
    return setPending([...pending.slice(0, index), ...made, ...pending.slice(index + 1)]);
  };
  openLineForm(lineForm, shown().stage.options, onFilled, {
    spot,
    earlier: pending[index]?.values,
  });
}

/** @param {string[]} spots The innermost first. */
export function tapToSet(spots) {
  const { forms } = shown().stage;
  for (const spot of spots) {
    const lineForm = forms.find(({ blanks }) => blanks.some((blank) => blank.spot === spot));
    if (lineForm) return declare(lineForm, spot);
  }
}

function listDeclarations() {
  const declarations = shown().stage.forms.filter(({ kind }) => kind === "seen");
  const items = declarations.map((lineForm) =>
    menuItem(lineForm.title, "", () => declare(lineForm, "")),
  );
  showPanel("What was seen?", items, backButton());
}

export function drawSetting() {
  const hint = "Tap a part of the table to say what lies there. What you leave out stays unknown.";
  const tools = row(
    action("From a list…", listDeclarations),
    undoButton(),
    action("Now the move", () => show({ mode: "record" }), "primary"),
  );
  fill(byId("caption"), soft(hint));
  fill(byId("tools"), tools);
}
