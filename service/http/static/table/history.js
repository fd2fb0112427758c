// What has happened, newest first.

import { byId, element, fill, folded, refLabel } from "../dom.js";
import { t } from "../translation.js";
import { keepingOpen } from "./redraw.js";
import { pointsOf, scoringInFull } from "./scorings.js";

/** @import { HistoryRow } from "../api.js" */

/** @param {HistoryRow} row */
export function remarksOn(row) {
  const remarks = [...row.reckoning];
  if (row.acted_by) remarks.push(t("Made by {official}.", { official: row.acted_by }));
  if (row.corrected_by) {
    remarks.push(t("As corrected by ruling {number}.", { number: row.corrected_by }));
  }
  if (row.taken_out_by && row.kind === "ruling") {
    remarks.push(t("Overturned by ruling {number}.", { number: row.taken_out_by }));
  } else if (row.taken_out_by) {
    remarks.push(t("Taken out by ruling {number}.", { number: row.taken_out_by }));
  }
  return remarks;
}

/** @param {HistoryRow} row */
function historyItem(row) {
  const words = element("span", {}, row.words);
  if (row.kind === "step") words.prepend(refLabel(row.ref));
  const item = element("li", { className: row.kind }, words);
  if (row.taken_out_by) item.classList.add("out");
  const remarks = remarksOn(row);
  if (remarks.length > 0) item.append(element("small", {}, remarks.join(" ")));
  const { scored } = row;
  if (scored) {
    const details = folded(`${scored.title}: ${pointsOf(scored)}`, scoringInFull(scored));
    details.dataset.name = `scoring ${row.order}`;
    item.append(details);
  }
  return item;
}

/**
 * Whoever has scrolled down keeps the same rows in view.
 * @param {HistoryRow[]} rows The oldest first.
 * @param {boolean} areAll Or else they follow those that are shown.
 */
export function showHistory(rows, areAll) {
  const [page, lines] = [byId("history"), byId("lines")];
  const { scrollTop, scrollHeight } = page;
  const items = rows.map(historyItem).reverse();
  if (areAll) keepingOpen(lines, () => fill(lines, items));
  else lines.prepend(...items);
  if (scrollTop > 0) page.scrollTop = scrollTop + page.scrollHeight - scrollHeight;
}
