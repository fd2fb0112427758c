// Starting, listing, renaming and deleting branches.

import { changeOnce } from "../changes.js";
import { heading, notice, paragraph, row, soft } from "../dom.js";
import { form, input } from "../fields.js";
import { capital, t } from "../translation.js";
import { action, backButton, menuItem, showPanel } from "./controls.js";
import { describeBranch } from "./sentences.js";
import { triedAt } from "./tried-line.js";
import { currentStep, refAfter, seatPath, show, shown, view, viewSettled } from "./view.js";

/** @import { Branch, LineOfPlay } from "../api.js" */

/** @param {string} name */
export const branchPath = (name) => seatPath(`branches/${encodeURIComponent(name)}`);

/** @param {string} typed */
export const asBranchName = (typed) => typed.trim().replace(/\s+/g, "-");

export const allBranches = () => shown().outline.lines.filter((line) => line.kind === "branch");

export function isAtEndOfBranch() {
  const { stage, outline } = shown();
  return (
    stage.at === outline.steps.length && allBranches().some(({ name }) => name === view.branch)
  );
}

/** Tries moves instead of the step that is shown; at the end of an unfinished branch, after it. */
export async function startTrying() {
  await viewSettled();
  const { stage } = shown();
  const goesOn = (isAtEndOfBranch() && !stage.finished) || !currentStep()?.is_step;
  const at = refAfter(goesOn ? stage.at : stage.at - 1);
  return show({ mode: "try", tried: triedAt(at), at });
}

/** Where another tab opens. From Try, that is the step in whose place moves are tried. */
export function stepToComeBackTo() {
  const { stage, outline } = shown();
  const replaced = view.mode === "try" || view.tried.length > 0 ? outline.steps[stage.at] : null;
  return replaced?.is_step ? replaced.ref : view.at;
}

/** @param {string} news */
const backToTheGame = (news) => show({ branch: "main", at: "end", news: notice("good", news) });

/** @param {string} oldName */
function askToRename(oldName) {
  /** @param {string} name */
  async function rename(name) {
    await changeOnce(branchPath(oldName), { method: "PATCH", body: { name } });
    await backToTheGame(t("The branch is now called {name}.", { name }));
  }
  const field = input(t("New name"), "name", { value: oldName, required: true });
  showPanel(
    t("Rename {name}", { name: oldName }),
    form(field, t("Rename"), ({ name = "" }) => rename(asBranchName(name)), backButton()),
  );
}

/** @param {string} name */
function askToDelete(name) {
  async function remove() {
    await changeOnce(branchPath(name), { method: "DELETE" });
    await backToTheGame(t("The branch {name} is deleted.", { name }));
  }
  const note = paragraph(t("The game itself stays as it is."));
  showPanel(
    t("Delete {name}?", { name }),
    form(note, t("Delete the branch"), remove, backButton()),
  );
}

/** @param {Branch} branch */
function branchActions({ name, finished, assigned }) {
  if (assigned) return soft(t("A ruling assigns it, so it cannot change."));
  const actions = [
    action(t("Rename"), () => askToRename(name)),
    action(t("Delete"), () => askToDelete(name)),
  ];
  if (!finished) {
    actions.unshift(action(t("Play it on"), () => show({ mode: "try", branch: name, at: "end" })));
  }
  return row(actions);
}

/** @param {LineOfPlay} line */
function lineOfPlayItem(line) {
  const open = () => show({ mode: "table", branch: line.name, at: line.fork });
  if (line.kind !== "branch") return menuItem(capital(line.title), "", open);
  return [menuItem(capital(line.title), describeBranch(line), open), branchActions(line)];
}

/** The branches, and the steps that rulings withdrew. */
export function otherLinesSection() {
  const others = shown().outline.lines.filter(({ kind }) => kind !== "game");
  if (others.length === 0) return null;
  return [heading(t("Other lines")), others.map(lineOfPlayItem)];
}
