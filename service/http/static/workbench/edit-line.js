// Mending a slip in any line of a real table's record. That is no ruling.

import { element, folded, refLabel, soft } from "../dom.js";
import { t } from "../translation.js";
import { action, backButton, menuItem, showPanel } from "./controls.js";
import { SKIP } from "./enter-line.js";
import { openLineForm } from "./line-forms.js";
import { insertLines, replaceLine, storedLine } from "./recorder.js";
import { redraw, shown } from "./view.js";

/** @import { StoredLine, WrittenLine } from "../api.js" */
/** @import { OnFilled } from "./line-forms.js" */

/** Null if no line can be edited. */
export function editButton() {
  const lines = shown().outline.recording?.lines ?? [];
  return lines.length > 0 ? action(t("Edit…"), listLines) : null;
}

/** The newest comes first, since most slips are noticed soon. */
function listLines() {
  const { recording } = shown().outline;
  const lines = [...(recording?.lines ?? [])].reverse();
  const rounds = [...new Set(lines.map(({ round }) => round))];
  const lists = rounds.map((round, index) => {
    const items = lines.filter((line) => line.round === round).map(lineItem);
    const list = element("div", { className: "steps" }, items);
    return index === 0 ? list : folded(t("Round {round}", { round }), list);
  });
  const back = element("div", { className: "row stays" }, backButton());
  const fixed = recording?.fixed ? soft(recording.fixed) : null;
  showPanel(
    t("Which line?"),
    soft(t("The newest is first. An edit is no ruling.")),
    lists,
    fixed,
    back,
  );
}

/** @param {WrittenLine} line */
function lineItem(line) {
  const label = line.kind === "step" ? refLabel(line.ref) : null;
  return menuItem([label, line.words], "", () => editLine(line));
}

/** @param {WrittenLine} line */
async function editLine({ number, words }) {
  const stored = await storedLine(number);
  /** @param {string[]} texts */
  const replace = (texts) => replaceLine(number, texts);
  /** @param {string[]} texts */
  const insert = (texts) => insertLines(number, texts);
  const others = [
    menuItem(t("It was something else"), "", () =>
      askForLine(t("What was it?"), stored, `instead of ${number}`, replace),
    ),
    menuItem(t("Put a forgotten line in before it"), "", () =>
      askForLine(t("What was forgotten?"), stored, `before ${number}`, insert),
    ),
  ];
  const remove = action(t("Delete"), () => replace([]));
  const { filled } = stored;
  if (!filled) {
    const buttons = element("div", { className: "row" }, backButton(t("Back"), listLines), remove);
    showPanel(words, others, buttons);
    return;
  }
  /** @type {OnFilled} */
  const onFilled = (line) => replace(line ? [line.text] : []);
  openLineForm(filled.form, filled, onFilled, {
    draft: `edit ${number}`,
    fields: others,
    buttons: remove,
  });
}

/**
 * @param {string} question
 * @param {StoredLine} stored With the forms of the position before it.
 * @param {string} draft
 * @param {(texts: string[]) => Promise<boolean>} write
 */
function askForLine(question, stored, draft, write) {
  /** @type {OnFilled} */
  const onFilled = (line) => (line ? write([line.text]) : redraw());
  const items = stored.forms.map((lineForm) =>
    menuItem(lineForm.title, "", () => openLineForm(lineForm, stored, onFilled, { draft })),
  );
  const skip = menuItem(t("Steps that are not known"), "", () => write([SKIP]));
  showPanel(question, items, skip, backButton(t("Back"), listLines));
}
