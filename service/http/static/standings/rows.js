// The rows of a table of standings.

import { element } from "../dom.js";
import { inContext, t } from "../translation.js";

/** @import { PublicRow, PublicStandings } from "../api.js" */

/**
 * @param {string} text
 * @param {"td" | "th"} [tag]
 */
const number = (text, tag = "td") => element(tag, { className: "number" }, text);

/**
 * @param {PublicRow} row
 * @param {boolean} isOwn
 */
function playerRow({ rank, player, points, games, cut, flags }, isOwn) {
  const marks = isOwn ? [t(inContext("marks the reader's own row", "you")), ...flags] : flags;
  const name = element(
    "div",
    {},
    element("bdi", {}, player),
    marks.length > 0 ? element("small", {}, marks.join(", ")) : null,
  );
  return element(
    "tr",
    { className: isOwn ? "own" : "", "data-cut": cut ?? "" },
    number(String(rank ?? "–")),
    element("td", { className: "player" }, name),
    number(points),
    number(String(games)),
  );
}

/**
 * @param {string} className
 * @param {string} text
 */
export function wideRow(className, text) {
  return element("tr", { className }, element("td", { colSpan: 4 }, text));
}

/**
 * A row for each player, and the cut's line in its place among them.
 * @param {PublicStandings} standings
 */
export function rowsOf({ rows, cut, you }) {
  const drawn = rows.map((row, index) => playerRow(row, index === you?.row));
  if (cut) drawn.splice(cut.rows_above, 0, wideRow("cut", cut.words));
  return drawn;
}

/** @param {HTMLElement[]} rows */
export function tableOf(rows) {
  const headings = element(
    "tr",
    {},
    number("#", "th"),
    element("th", {}, t("Player")),
    number(t("Points"), "th"),
    number(t("Games"), "th"),
  );
  return element("table", {}, element("thead", {}, headings), element("tbody", {}, rows));
}
