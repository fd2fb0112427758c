// A line that is filled in at the end of a real table's record.

import { soft } from "../dom.js";
import { checkbox } from "../fields.js";
import { t } from "../translation.js";
import { showingErrors } from "./controls.js";
import { draftHere, keepDraftHere } from "./drafts.js";
import { openLineForm } from "./line-forms.js";
import { formKey } from "./line-text.js";
import { addLines, replaceLine, storedLine } from "./recorder.js";
import { redraw, shown, view } from "./view.js";

/** @import { LineForm } from "../api.js" */
/** @import { OnFilled } from "./line-forms.js" */

/** In a record's notation. It also stands for no step at all, so it is never untrue. */
export const SKIP = "...";

const OPEN_FORM = "open form";
const IS_A_CHECK = "is a check";

let isFirstDrawing = true;

/**
 * The line that this form has made since the last move or skip.
 * @param {LineForm} lineForm
 */
async function standingLine(lineForm) {
  const { recording } = shown().outline;
  if (lineForm.kind !== "seen" || !recording || recording.locked) return null;
  for (const line of [...recording.lines].reverse()) {
    if (line.kind === "skip" || line.kind === "round") break;
    const { filled } = await storedLine(line.number);
    if (filled && formKey(filled.form) === formKey(lineForm))
      return { number: line.number, filled };
    if (line.kind === "step" && !filled?.form.pile) break;
  }
  return null;
}

/**
 * What is seen before the round's play is all written brings its skip, unless it is a check.
 * @param {Pick<LineForm, "kind" | "skip">} lineForm
 */
function impliedSkip({ kind, skip }) {
  const unwritten = shown().stage.unwritten_play;
  if (kind !== "seen" || skip === "never" || unwritten === "none" || unwritten === "skipped") {
    return { field: null, lines: () => [] };
  }
  const note = soft(t("Moves that you have not tapped in are marked as not written down."));
  if (skip === "always") return { field: note, lines: () => [SKIP] };
  /** @type {boolean} */
  let isACheck = draftHere(IS_A_CHECK) ?? unwritten === "denied";
  note.hidden = isACheck;
  const label = t("Every move so far is written down. Check this against them.");
  const tick = checkbox(label, "check", isACheck);
  tick.onchange = () => {
    isACheck = !isACheck;
    note.hidden = isACheck;
    keepDraftHere(IS_A_CHECK, isACheck);
  };
  return { field: [tick, note], lines: () => (isACheck ? [] : [SKIP]) };
}

/**
 * What is seen makes one line for each form, and a further tap changes that line.
 * @param {LineForm} lineForm
 */
export async function enterLine(lineForm, spot = "") {
  const standing = await standingLine(lineForm);
  keepDraftHere(OPEN_FORM, { key: formKey(lineForm), spot });
  if (standing) {
    const { number, filled } = standing;
    /** @type {OnFilled} */
    const replace = (line) => replaceLine(number, line ? [line.text] : []);
    openLineForm(filled.form, filled, replace, { spot, draft: `edit ${number}` });
    return;
  }
  // One card that is tapped on the board is something seen, and not the laying out of them all.
  const skip = impliedSkip(spot && lineForm.due ? { kind: "seen", skip: "always" } : lineForm);
  /** @type {OnFilled} */
  const add = (line) => (line ? addLines([...skip.lines(), line.text], view.mode) : redraw());
  openLineForm(lineForm, shown().stage, add, { spot, fields: skip.field });
}

/** Any later drawing of the page has closed the form. */
export function reopenFormAfterReload() {
  /** @type {{ key: string, spot: string } | undefined} */
  const open = draftHere(OPEN_FORM);
  const lineForm = shown().stage.forms.find((each) => formKey(each) === open?.key);
  if (isFirstDrawing && lineForm) showingErrors(() => enterLine(lineForm, open?.spot));
  else keepDraftHere(OPEN_FORM, undefined);
  isFirstDrawing = false;
}
