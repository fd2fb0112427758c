// The Table tab: stepping through the game.

import { bold, button, byId, element, fill, paragraph, refLabel, serverHtml } from "../dom.js";
import { t } from "../translation.js";
import { showingErrors } from "./controls.js";
import { currentStep, refAfter, show, shown, view } from "./view.js";

/** @type {{ count: number } | null} The position that is asked for and not shown yet. */
let awaited = null;

/** @param {number} count Of the steps that lie behind the position. */
export async function goTo(count, mode = view.mode) {
  const asked = { count: Math.max(0, Math.min(count, shown().outline.steps.length)) };
  awaited = asked;
  try {
    await show({ mode, at: refAfter(asked.count), tried: [] });
  } finally {
    if (awaited === asked) awaited = null;
  }
}

/**
 * Each tap counts, also one that comes before the answer to the last.
 * @param {number} steps
 */
const stepBy = (steps) => goTo((awaited?.count ?? shown().stage.at) + steps);

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => Promise<void>} step
 */
export function stepButton(sign, label, step) {
  const made = button(sign, () => {
    showingErrors(step); // Not waited for, so that the button takes the next tap.
  });
  made.setAttribute("aria-label", label);
  made.dataset.sign = sign;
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
  const caption = paragraph(stage.at > 0 ? refLabel(stage.ref) : null, stage.words);
  const sums = currentStep()?.reckoning.join(" ");
  if (sums) caption.append(" ", bold(sums));
  fill(byId("caption"), caption);

  const buttons = [
    stepButton("|‹", t("Start"), () => goTo(0)),
    stepButton("‹", t("Previous step"), () => stepBy(-1)),
    stepButton("›", t("Next step"), () => stepBy(1)),
    stepButton("›|", t("End"), () => goTo(outline.steps.length)),
  ];
  const marked = nextMarked();
  if (marked !== null) {
    buttons.push(stepButton("!", t("Next finding, claim or ruling"), () => goTo(marked)));
  }
  fill(
    byId("tools"),
    element("div", { className: "row steering", "data-tap-group": "steps" }, buttons),
  );

  if (stage.at === outline.steps.length && stage.finished) {
    byId("notices").append(serverHtml(outline.result, "notice good"));
  }
}
