// A review's marks, turning points and figures, in words.

import { bold, element, paragraph, soft } from "../dom.js";
import { capital, plural, t } from "../translation.js";
import { percent, refInWords, signed } from "../words.js";

/** @import { Grade, Mark, PlayerFigures, TurningPoint } from "../api.js" */

/** @type {Record<Grade, { sign: string }>} The worst first. */
export const GRADES = {
  blunder: { sign: "??" },
  mistake: { sign: "?" },
  inaccuracy: { sign: "?!" },
  minor: { sign: "" },
};

/**
 * @param {number} count
 * @param {Grade} grade
 */
export function countedGrade(count, grade) {
  return {
    blunder: plural("{count} blunder", "{count} blunders", { count }),
    mistake: plural("{count} mistake", "{count} mistakes", { count }),
    inaccuracy: plural("{count} inaccuracy", "{count} inaccuracies", { count }),
    minor: plural("{count} loss of points", "{count} losses of points", { count }),
  }[grade];
}

/** @param {Mark} mark */
export function markHeadline({ player, grade, win_loss: lost, loss }) {
  const facts = { player, share: percent(lost), points: loss };
  return {
    blunder: t("Blunder: {player} lost about {share} in winning chances", facts),
    mistake: t("Mistake: {player} lost about {share} in winning chances", facts),
    inaccuracy: t("Inaccuracy: {player} lost about {share} in winning chances", facts),
    minor: t("{player} lost about {points:.1f} points, but hardly any winning chances", facts),
  }[grade];
}

/** @param {number} points Of a hundred. */
export const signedPercent = (points) => t("{change}%", { change: signed(points) });

/** @param {Mark} mark */
export function markTitle(mark) {
  const { sign } = GRADES[mark.grade];
  const badge = element("span", { className: "sign", "aria-hidden": "true" }, sign);
  return [sign ? badge : null, bold(markHeadline(mark))];
}

/** @param {string} text */
const lead = (text) => element("span", { className: "soft" }, text, " ");

/** @param {Mark} mark */
export const playedMove = (mark) => paragraph(lead(t("Played:")), mark.played_words);

/** @param {Mark} mark */
export const betterMove = (mark) => paragraph(lead(t("Better:")), bold(mark.better_words));

/** @param {Mark} mark */
export const reasons = (mark) => paragraph(mark.why.join(" "));

/** @param {Mark} mark */
export function whereMarked({ step, repeats }) {
  const place = `${capital(refInWords(step))}.`;
  if (repeats.length === 0) return soft(place);
  return soft(place, " ", t("Also missed at {steps:and}.", { steps: repeats.map(refInWords) }));
}

/**
 * Such as "Luck: Ada +21%, Ben −14%". It names who gained most and who lost most.
 * @param {TurningPoint} point
 */
export function swingInWords({ cause, change }) {
  const names = Object.keys(change).sort((a, b) => change[b] - change[a]);
  const swings = [names[0], names[names.length - 1]].map(
    (name) => `${name} ${signedPercent(100 * change[name])}`,
  );
  if (cause === "luck") return t("Luck: {swings:commas}", { swings });
  return t("A decision: {swings:commas}", { swings });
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
