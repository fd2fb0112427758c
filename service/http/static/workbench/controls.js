// The panel, the buttons and the move picker that all of the workbench's modes use.

import { button, byId, element, fill, heading, notice, showMessage, soft } from "../dom.js";
import { MovePicker } from "../picker.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";
import { catchBack, onBack } from "./back.js";
import { redraw, show } from "./view.js";

/** @import { Answer } from "../api.js" */
/** @import { Child } from "../dom.js" */

export const picker = new MovePicker(byId("moves"), byId("board"));

/** @type {Node | null} The start of a panel that is all that its tab shows. */
let tabsOwnPanel = null;
let backClosesPanels = false;
let panelsRequests = new AbortController();

/** @param {() => unknown} work */
export async function showingErrors(work) {
  try {
    await work();
  } catch (error) {
    showMessage(byId("trouble"), messageOf(error));
  }
}

/**
 * A button whose failure is shown at the top of the page.
 * @param {Child} label
 * @param {() => unknown} work
 */
export function action(label, work, className = "") {
  return button(label, () => showingErrors(work), className);
}

/**
 * An action as wide as the panel, with a note below its label.
 * @param {Child} label
 * @param {string} note
 * @param {() => unknown} work
 */
export function menuItem(label, note, work) {
  const made = action(label, work, "item");
  if (note) made.append(element("small", {}, note));
  return made;
}

/**
 * The phone's Back button does the same as the one of these that a panel has.
 * @param {() => unknown} goBack
 */
export function backButton(label = t("Back"), goBack = redraw) {
  const made = button(label, goBack);
  made.dataset.back = "";
  return made;
}

/** For a request whose answer belongs to what is shown now, and to nothing that follows it. */
export const untilPanelCloses = () => panelsRequests.signal;

export function clearPanel() {
  panelsRequests.abort();
  panelsRequests = new AbortController();
  fill(byId("panel"));
  document.body.classList.remove("panelled");
}

export const isBoardInView = () => byId("stage").offsetParent !== null;

/**
 * On a phone, the panel takes the place of the board.
 * @param {string} title
 * @param {Child[]} parts
 */
export function showPanel(title, ...parts) {
  const panel = byId("panel");
  clearPanel();
  fill(panel, parts);
  if (title) panel.prepend(heading(title));
  document.body.classList.add("panelled");
  panel.scrollTop = 0;
  if (backClosesPanels) catchBack();
}

/** Called when a tab is drawn. Back leads from its panel to the table. */
export function noteTabsOwnPanel() {
  tabsOwnPanel = byId("panel").firstChild;
}

/** Returns false if none is open. */
function closePanel() {
  const panel = byId("panel");
  const back = document.querySelector("[data-back]"); // The panel's comes before the dock's.
  if (!back && !document.body.classList.contains("panelled")) return false;
  if (back instanceof HTMLElement) back.click();
  else if (panel.contains(tabsOwnPanel)) showingErrors(() => show({ mode: "table" }));
  else redraw();
  return true;
}

export function closePanelsOnBack() {
  backClosesPanels = true;
  onBack(closePanel);
}

/**
 * "Cannot tell" is never green.
 * @param {Answer} answer
 */
export function answerNotice({ answer, message, also_open: alsoOpen }) {
  const made = notice(answer === "right" ? "good" : "", message);
  if (alsoOpen) made.append(soft(alsoOpen));
  return made;
}
