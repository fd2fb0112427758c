// The panel, the buttons and the move picker that all of the workbench's modes use.

import { button, byId, element, fill, heading, notice, showMessage, soft } from "../dom.js";
import { MovePicker } from "../picker.js";
import { messageOf } from "../words.js";
import { redraw } from "./view.js";

/** @import { Answer } from "../api.js" */
/** @import { Child } from "../dom.js" */

export const picker = new MovePicker(byId("moves"), byId("board"));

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

export const backButton = (label = "Back") => button(label, redraw);

/**
 * On a phone, the panel takes the place of the board.
 * @param {string} title
 * @param {Child[]} parts
 */
export function showPanel(title, ...parts) {
  const panel = byId("panel");
  fill(panel, parts);
  if (title) panel.prepend(heading(title));
  document.body.classList.add("panelled");
  panel.scrollTop = 0;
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
