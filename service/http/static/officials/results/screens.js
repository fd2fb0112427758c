// What the screens of "Results" share.

import { ask } from "../../client.js";
import { button, element, heading } from "../../dom.js";
import { t } from "../../translation.js";
import { showSection } from "../sections.js";

/** @import { Grid } from "../../api.js" */

/** Stands above the grid, and says what the last change has done. */
export const lastChange = element("div", { role: "status" });

/**
 * @param {string} tournament
 * @returns {Promise<Grid>}
 */
export const loadGrid = (tournament) => ask(`/v1/grid?${new URLSearchParams({ tournament })}`);

/** @param {string} title */
export const screenHeading = (title) =>
  element(
    "div",
    { className: "screen-heading" },
    heading(title),
    button(t("Back"), () => showSection("results")),
  );

/**
 * Goes back to the grid, unless the user has left the screen while the answer was on its way.
 * @param {Element} screen
 * @param {HTMLElement} confirmation
 */
export async function confirmOnGrid(screen, confirmation) {
  lastChange.replaceChildren(confirmation);
  if (screen.isConnected && !screen.closest("[hidden]")) await showSection("results");
}
