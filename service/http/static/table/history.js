// What has happened, newest first, and the scoring of a round.

import { drawn, element, folded, line, list } from "../dom.js";

const signed = (points) => (points > 0 ? `+${points}` : `${points}`);
const pointsOf = (scored) => Object.entries(scored.points).map(([name, points]) => `${name} ${signed(points)}`).join(", ");

export function historyItem({ ref, kind, words, reckoning, acted_by: by, taken_out_by: out, corrected_by: corrected, scored }) {
  const more = [
    ...reckoning,
    by && `Made by ${by}.`,
    corrected && `As corrected by ruling ${corrected}.`,
    out && `${kind === "ruling" ? "Overturned" : "Taken out"} by ruling ${out}.`,
  ].filter(Boolean);
  return element("li", { className: `${kind} ${out ? "out" : ""}` },
    element("span", {}, kind === "step" && element("span", { className: "ref" }, `${ref} `), words),
    more.length > 0 && element("small", {}, more.join(" ")),
    scored && folded(`Round ${scored.round}: ${pointsOf(scored)}`, drawn(scored.board), list(scored.reckoning)));
}

export const recapOf = (scored) => [
  element("h2", {}, `Round ${scored.round} is scored`),
  line(pointsOf(scored)),
  drawn(scored.board),
  list(scored.reckoning),
];
