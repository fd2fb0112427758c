// What the officials' workbench and a player's review page draw and do alike.

import { byId, fill, notice, row, serverHtml } from "../dom.js";
import { shieldDoubleTaps } from "../taps.js";
import { inContext, listed, t } from "../translation.js";
import {
  action,
  clearPanel,
  closePanelsOnBack,
  isBoardInView,
  noteTabsOwnPanel,
  picker,
  showingErrors,
} from "./controls.js";
import { forgetOpenForm } from "./open-form.js";
import { drawReviewOfStep } from "./review.js";
import { dropOutdatedReview } from "./review-state.js";
import { rememberTriedLine } from "./tried-line.js";
import { onRedraw, refAfter, show, shown, view } from "./view.js";

/** @import { Child } from "../dom.js" */
/** @import { Mode } from "./view.js" */

/**
 * @typedef {object} Page
 * @property {() => void} drawHeader
 * @property {() => Child} tabs
 * @property {() => void} drawMode
 * @property {(ofTheStep: Element[]) => Child} notices What stands above the board.
 */

/** @type {Partial<Record<string, string>>} The sign of the button that each key presses. */
const STEP_KEYS = { ArrowLeft: "‹", ArrowRight: "›" };

/**
 * @param {Mode} mode
 * @param {string} label
 * @param {() => unknown} open
 */
export function tab(mode, label, open) {
  const current = view.mode === "set" ? "record" : view.mode;
  const made = action(label, open);
  made.setAttribute("aria-current", String(mode === current));
  return made;
}

/** Says so while a branch, or withdrawn steps, are shown. */
function branchNotice() {
  const line = shown().outline.lines.find(({ name }) => name === view.branch);
  if (!line || line.kind === "game") return null;
  const leave = action(
    t(inContext("a branch", "Leave")),
    () => show({ branch: "main", at: "end" }),
    "link",
  );
  return notice("ruling", row(t("Not the game, but {line}.", { line: line.title }), leave));
}

/** @param {Page} page */
function drawNotices(page) {
  const detail = serverHtml(shown().stage.detail);
  fill(byId("detail"), detail);
  if (view.mode === "try") {
    fill(byId("notices"), view.news);
    return;
  }
  // The step's own notices move above the board, where they are in view.
  const ofTheStep = [...detail.querySelectorAll(".notice")];
  fill(byId("notices"), view.news, branchNotice(), page.notices(ofTheStep));
}

/** It lies in the dock, which is never scrolled away. */
function drawTurn() {
  const { stage, outline } = shown();
  const movers = stage.certain ? stage.to_move.join(", ") : listed(stage.to_move, "or");
  const isPast = view.mode !== "try" && stage.at < outline.steps.length;
  const words = isPast
    ? t("An earlier step. To move then: {players}", { players: movers })
    : t("To move: {players}", { players: movers });
  fill(byId("turn"), stage.finished || !movers ? null : words);
}

/** @param {Page} page */
function drawPage(page) {
  page.drawHeader();
  byId("board").innerHTML = shown().stage.board; // Drawn, and escaped, by the server.
  clearPanel();
  forgetOpenForm();
  dropOutdatedReview();
  document.body.classList.toggle("setting", view.mode === "set");
  picker.offer([]);
  for (const id of ["caption", "tools"]) fill(byId(id));
  fill(byId("tabs"), page.tabs());
  drawNotices(page);
  drawTurn();
  page.drawMode();
  drawReviewOfStep();
  noteTabsOwnPanel();
  rememberTriedLine();
  const isFurtherInALine = view.mark && view.tried.length > 1; // Its notice stays the same.
  if (byId("notices").textContent && !isFurtherInALine) byId("stage").scrollTop = 0;
}

/**
 * The server's HTML links to a step by its ref, or by a count of steps.
 * @param {MouseEvent} event
 */
function followStepLink({ target }) {
  const link = target instanceof Element ? target.closest("[data-at], [data-ref]") : null;
  if (!link) return;
  const at = link.getAttribute("data-ref") ?? refAfter(Number(link.getAttribute("data-at")));
  showingErrors(() => show({ mode: "table", at, tried: [] }));
}

/** @param {KeyboardEvent} event */
function stepByKey({ key, target }) {
  const sign = STEP_KEYS[key];
  if (!sign || !isBoardInView() || (target instanceof Element && target.closest("form, select")))
    return;
  const stepper = byId("tools").querySelector(`[data-sign="${sign}"]`);
  if (stepper instanceof HTMLElement) stepper.click();
}

/** @param {Page} page */
export function setUpPage(page) {
  onRedraw(() => drawPage(page));
  addEventListener("click", followStepLink);
  addEventListener("keydown", stepByKey);
  closePanelsOnBack();
  shieldDoubleTaps();
}
