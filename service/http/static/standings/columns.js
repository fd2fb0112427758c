// The standings on a big screen that nobody scrolls: in columns, on pages that turn by themselves.

import { byId, element, fill } from "../dom.js";
import { t } from "../translation.js";
import { rowsOf, tableOf } from "./rows.js";

/** @import { PublicStandings } from "../api.js" */

const TURN_MS = 12_000;
// From the largest type to the smallest. The first that holds all rows is taken.
const LAYOUTS = [
  { columns: 1, rows: 14 },
  { columns: 2, rows: 14 },
  { columns: 3, rows: 24 },
];

let turns = 0;

/** @param {HTMLElement} holder */
function showPage(holder) {
  const pages = [...holder.querySelectorAll("section")];
  if (turns >= pages.length) turns = 0;
  pages.forEach((page, index) => {
    page.hidden = index !== turns;
  });
  fill(byId("turning"), t("Page {page} of {pages}", { page: turns + 1, pages: pages.length }));
  byId("turning").hidden = pages.length < 2;
}

/**
 * A click turns the page at once.
 * @param {HTMLElement} holder
 */
export function turnPages(holder) {
  let timer = setTimeout(turn, TURN_MS);
  function turn() {
    clearTimeout(timer);
    timer = setTimeout(turn, TURN_MS);
    turns += 1;
    showPage(holder);
  }
  holder.onclick = turn;
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} size
 */
function inGroupsOf(items, size) {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/**
 * It stays on the page that is shown.
 * @param {HTMLElement} holder
 * @param {PublicStandings} standings
 */
export function drawColumns(holder, standings) {
  const all = rowsOf(standings);
  const { columns, rows } =
    LAYOUTS.find((layout) => layout.columns * layout.rows >= all.length) ??
    LAYOUTS[LAYOUTS.length - 1];
  holder.style.setProperty("--columns", String(columns));
  holder.style.setProperty("--rows", String(rows));
  const inAColumn = Math.min(rows, Math.ceil(all.length / columns));
  const pages = inGroupsOf(inGroupsOf(all, inAColumn).map(tableOf), columns);
  fill(
    holder,
    pages.map((tables) => element("section", {}, tables)),
  );
  showPage(holder);
}
