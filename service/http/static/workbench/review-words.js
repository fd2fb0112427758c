// A review's marks, turning points and figures, in words.

import { bold, element, paragraph, soft } from "../dom.js";
import { capital } from "../translation.js";
import { percent, refInWords, signed } from "../words.js";

/** @import { Grade, Mark, PlayerFigures, TurningPoint } from "../api.js" */

/** @type {Record<Grade, { sign: string, one: string, many: string }>} The worst first. */
export const GRADES = {
  blunder: { sign: "??", one: "blunder", many: "blunders" },
  mistake: { sign: "?", one: "mistake", many: "mistakes" },
  inaccuracy: { sign: "?!", one: "inaccuracy", many: "inaccuracies" },
  minor: { sign: "", one: "loss of points", many: "losses of points" },
};

/**
 * @param {number} count
 * @param {Grade} grade
 */
export function countedGrade(count, grade) {
  return `${count} ${count === 1 ? GRADES[grade].one : GRADES[grade].many}`;
}

/** @param {Mark} mark */
export function markHeadline({ player, grade, win_loss: lost, loss }) {
  if (grade === "minor") {
    return `${player} lost about ${loss.toFixed(1)} points, but hardly any winning chances`;
  }
  return `${capital(GRADES[grade].one)}: ${player} lost about ${percent(lost)} in winning chances`;
}

/** @param {Mark} mark */
export function markTitle(mark) {
  const { sign } = GRADES[mark.grade];
  const badge = element("span", { className: "sign", "aria-hidden": "true" }, sign);
  return [sign ? badge : null, bold(markHeadline(mark))];
}

/** @param {string} text */
const lead = (text) => element("span", { className: "soft" }, text);

/** @param {Mark} mark */
export const playedMove = (mark) => paragraph(lead("Played: "), mark.played_words);

/** @param {Mark} mark */
export const betterMove = (mark) => paragraph(lead("Better: "), bold(mark.better_words));

/** @param {Mark} mark */
export const reasons = (mark) => paragraph(mark.why.join(" "));

/** @param {Mark} mark */
export function whereMarked({ step, repeats }) {
  const place = `${capital(refInWords(step))}.`;
  if (repeats.length === 0) return soft(place);
  return soft(`${place} Also missed at ${repeats.map(refInWords).join(", and ")}.`);
}

/**
 * Such as "Luck: Ada +21%, Ben −14%". It names who gained most and who lost most.
 * @param {TurningPoint} point
 */
export function swingInWords({ cause, change }) {
  const names = Object.keys(change).sort((a, b) => change[b] - change[a]);
  const swings = [names[0], names[names.length - 1]].map(
    (name) => `${name} ${signed(100 * change[name])}%`,
  );
  return `${cause === "luck" ? "Luck" : "A decision"}: ${swings.join(", ")}`;
}

/** @param {PlayerFigures} figures */
export function gradesInWords({ blunders, mistakes, inaccuracies }) {
  /** @type {[number, Grade][]} */
  const counts = [
    [blunders, "blunder"],
    [mistakes, "mistake"],
    [inaccuracies, "inaccuracy"],
  ];
  const made = counts.filter(([count]) => count > 0);
  return made.map(([count, grade]) => countedGrade(count, grade)).join(", ");
}
