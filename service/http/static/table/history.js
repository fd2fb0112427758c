// What has happened, newest first, and the scoring of a round.

import { element, folded, heading, list, paragraph, refLabel, serverHtml } from "../dom.js";

/** @import { HistoryRow, ScoredRound } from "../api.js" */

/** @param {number} points */
const withSign = (points) => (points > 0 ? `+${points}` : `${points}`);

/** @param {ScoredRound} scored */
function pointsOf(scored) {
  return Object.entries(scored.points)
    .map(([name, points]) => `${name} ${withSign(points)}`)
    .join(", ");
}

/** @param {HistoryRow} row */
function remarksOn(row) {
  const remarks = [...row.reckoning];
  if (row.acted_by) remarks.push(`Made by ${row.acted_by}.`);
  if (row.corrected_by) remarks.push(`As corrected by ruling ${row.corrected_by}.`);
  if (row.taken_out_by && row.kind === "ruling") {
    remarks.push(`Overturned by ruling ${row.taken_out_by}.`);
  } else if (row.taken_out_by) {
    remarks.push(`Taken out by ruling ${row.taken_out_by}.`);
  }
  return remarks;
}

/** @param {HistoryRow} row */
export function historyItem(row) {
  const words = element("span", {}, row.words);
  if (row.kind === "step") words.prepend(refLabel(row.ref));
  const item = element("li", { className: row.kind }, words);
  if (row.taken_out_by) item.classList.add("out");
  const remarks = remarksOn(row);
  if (remarks.length > 0) item.append(element("small", {}, remarks.join(" ")));
  const { scored } = row;
  if (scored) {
    const title = `Round ${scored.round}: ${pointsOf(scored)}`;
    item.append(folded(title, serverHtml(scored.board), list(scored.reckoning)));
  }
  return item;
}

/** @param {ScoredRound} scored */
export function recapOf(scored) {
  return [
    heading(`Round ${scored.round} is scored`),
    paragraph(pointsOf(scored)),
    serverHtml(scored.board),
    list(scored.reckoning),
  ];
}
