// The standings as one list that scrolls. The own row and the cut never leave the view.

import { fill, soft } from "../dom.js";
import { rowsOf, tableOf, wideRow } from "./rows.js";

/** @import { PublicStandings } from "../api.js" */

let hasShownOwnRow = false;

/**
 * Each sticks below those before it, and above those after it.
 * @param {HTMLElement} holder
 */
function stackPinnedRows(holder) {
  const pinned = [...holder.querySelectorAll("tr")].filter((row) =>
    row.matches("thead tr, .own, .cut"),
  );
  const heights = pinned.map((row) => row.getBoundingClientRect().height);
  /** @param {number[]} some */
  const total = (some) => `${some.reduce((sum, height) => sum + height, 0)}px`;
  pinned.forEach((row, index) => {
    row.style.setProperty("--above", total(heights.slice(0, index)));
    row.style.setProperty("--below", total(heights.slice(index + 1)));
  });
}

/**
 * @param {HTMLElement} holder
 * @param {PublicStandings} standings
 */
export function drawList(holder, standings) {
  const { cut, tie_breaks } = standings;
  const rows = rowsOf(standings);
  if (cut?.tie) rows.splice(cut.rows_above + 1, 0, wideRow("cut-tie", cut.tie));
  const scrolled = holder.scrollTop;
  fill(holder, tableOf(rows), soft(tie_breaks));
  holder.scrollTop = scrolled;
  stackPinnedRows(holder);
  const own = rows.find((row) => row.matches(".own"));
  if (own && !hasShownOwnRow) {
    // By the row above, since a browser may give a pinned row's place on the screen.
    own.previousElementSibling?.scrollIntoView({ block: "center" });
    hasShownOwnRow = true;
  }
}
