// The Table tab: stepping through the game.

import { bold, byId, element, fill, paragraph, refLabel, serverHtml } from "../dom.js";
import { action } from "./controls.js";
import { currentStep, refAfter, show, shown } from "./view.js";

/** @param {number} count Of the steps that lie behind the position. */
export function goTo(count) {
  const last = shown().outline.steps.length;
  return show({ at: refAfter(Math.max(0, Math.min(count, last))) });
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {number} count
 */
function stepButton(sign, label, count) {
  const made = action(sign, () => goTo(count));
  made.setAttribute("aria-label", label);
  return made;
}

/** The next position with a finding, claim or ruling. After the last comes the first. */
function nextMarked() {
  const { stage, outline } = shown();
  const marked = [];
  for (const [index, step] of outline.steps.entries()) {
    if (step.signs.length > 0) marked.push(index + 1);
  }
  if (marked.length === 0) return null;
  return marked.find((count) => count > stage.at) ?? marked[0];
}

export function drawTable() {
  const { stage, outline } = shown();
  const caption = paragraph(refLabel(stage.ref), stage.words);
  const sums = currentStep()?.reckoning.join(" ");
  if (sums) caption.append(" ", bold(sums));
  fill(byId("caption"), caption);

  const buttons = [
    stepButton("|‹", "Start", 0),
    stepButton("‹", "Previous step", stage.at - 1),
    stepButton("›", "Next step", stage.at + 1),
    stepButton("›|", "End", outline.steps.length),
  ];
  const marked = nextMarked();
  if (marked !== null) buttons.push(stepButton("!", "Next finding, claim or ruling", marked));
  fill(byId("tools"), element("div", { className: "row steering" }, buttons));

  if (stage.at === outline.steps.length && stage.finished) {
    byId("notices").append(serverHtml(outline.result, "notice good"));
  }
}
