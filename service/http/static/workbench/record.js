// Writing down a real table: its moves, and how it lies.

import { byId, fill, row, soft } from "../dom.js";
import { t } from "../translation.js";
import {
  action,
  answerNotice,
  backButton,
  menuItem,
  showingErrors,
  showPanel,
} from "./controls.js";
import { editButton } from "./edit-line.js";
import { enterLine, reopenFormAfterReload, SKIP } from "./enter-line.js";
import { MoveQuestions } from "./move-questions.js";
import { addLines, undoButtons } from "./recorder.js";
import { show, shown } from "./view.js";

/** @import { LineForm, Step } from "../api.js" */

const LONGEST_CAPTION = 120;

/** @type {MoveQuestions | null} */
let questions = null;

export function drawRecord() {
  const { outline } = shown();
  const last = outline.steps[outline.steps.length - 1];
  const lastStep = last?.is_step ? last : null;
  const answer = outline.disputed.find(({ ref }) => ref === lastStep?.ref);
  if (answer) byId("notices").append(answerNotice(answer));

  const { forms, asking } = shown().stage;
  const dueForms = forms.filter(({ due }) => due);
  const caption = lastStep && stepCaption(lastStep);
  const tools = recordingTools(dueForms);
  if (asking && dueForms.length === 0) {
    questions = new MoveQuestions(asking, { caption, tools });
  } else {
    fill(byId("caption"), caption);
    fill(byId("tools"), row(tools));
  }
  reopenFormAfterReload();
}

/** @param {string[]} spots The innermost first. */
export const tapToRecord = (spots) => showingErrors(() => questions?.tap(spots));

/** @param {Step} step */
function stepCaption({ ref, words }) {
  return soft(
    words.length > LONGEST_CAPTION
      ? t("{step} is written down.", { step: ref })
      : `${ref} ${words}`,
  );
}

/** @param {LineForm[]} dueForms The chance lines that can come next. */
function recordingTools(dueForms) {
  const { stage } = shown();
  const tools = dueForms.map((due, index) =>
    action(`${due.title}…`, () => enterLine(due), index === 0 ? "primary" : ""),
  );
  if (!stage.round_over) {
    tools.push(action(t("Skip ahead"), askHowFarToSkip));
  } else if (!stage.finished) {
    const round = stage.round + 1;
    tools.push(
      action(t("Begin round {round}", { round }), () => addLines([`round ${round}`]), "primary"),
    );
  }
  return [...tools, action(t("Other…"), askForOtherLine), undoButtons(), editButton()];
}

function askHowFarToSkip() {
  const { round, last_round: lastRound } = shown().stage;
  const items = [
    menuItem(
      t("To a later point of this round"),
      t("Then tap in how the table lies, as far as you know it."),
      () => addLines([SKIP], "set"),
    ),
  ];
  if (round < lastRound) {
    const skip = () => addLines([SKIP, `round ${round + 1}`]);
    items.push(
      menuItem(t("To the next round"), t("The rest of this one is not written down."), skip),
    );
  }
  showPanel(t("Skip ahead"), items, backButton());
}

/** @param {LineForm["kind"]} kind */
function formItems(kind) {
  const forms = shown().stage.forms.filter((lineForm) => lineForm.kind === kind && !lineForm.due);
  return forms.map((lineForm) => menuItem(lineForm.title, "", () => enterLine(lineForm)));
}

const askWhatWasSeen = () => showPanel(t("What was seen?"), formItems("seen"), backButton());

function askForOtherLine() {
  const askForMove = () => showPanel(t("Which kind of move?"), formItems("move"), backButton());
  showPanel(
    t("What else was there?"),
    menuItem(t("How the table lies"), t("Tap its parts, one by one."), () => show({ mode: "set" })),
    menuItem(t("Scores, the result, or something else that was seen"), "", askWhatWasSeen),
    formItems("chance"),
    menuItem(t("A move that is not offered"), t("It is written down as played."), askForMove),
    backButton(),
  );
}

/** @param {string[]} spots The innermost first. */
export function tapToSet(spots) {
  for (const spot of spots) {
    const lineForm = shown().stage.forms.find(({ blanks }) =>
      blanks.some((at) => at.spot === spot),
    );
    if (lineForm) return showingErrors(() => enterLine(lineForm, spot));
  }
}

export function drawSetting() {
  const hint = t(
    "Tap a part of the table to say what lies there. What you leave out stays unknown.",
  );
  const tools = row(
    action(t("From a list…"), askWhatWasSeen),
    undoButtons(),
    action(t("Now the move"), () => show({ mode: "record" }), "primary"),
  );
  fill(byId("caption"), soft(hint));
  fill(byId("tools"), tools);
  reopenFormAfterReload();
}
