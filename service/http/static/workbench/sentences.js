// Claims, rulings and branches, in words.

import { counted } from "../words.js";

/** @import { Branch, Claim, Ruling } from "../api.js" */

/** @type {Partial<Record<string, string>>} */
const LINES_OF_A_ROUND = {
  score: "the scores of",
  earned: "the points of",
  round: "the start of",
  skip: "the unwritten steps of",
  holds: "the holdings as noted in",
};

/**
 * As the server's `ref_in_words` has it.
 * @param {string} ref
 */
export function refInWords(ref) {
  const [, round, line] = /^r(\d+)\.(\w+)/.exec(ref) ?? [];
  if (!round) return `the ${ref.replace(/\.\d+$/, "")}`;
  if (/^\d/.test(line)) return `step ${line} of round ${round}`;
  return `${LINES_OF_A_ROUND[line] ?? `the ${line} as noted in`} round ${round}`;
}

/** @param {Claim} claim */
export function describeClaim({ number, by, text, open, answered_by: rulings }) {
  if (open) return `Claim ${number}, by ${by}: ${text} (open)`;
  return `Claim ${number}, by ${by}: ${text} (answered by ruling ${rulings.join(", ")})`;
}

/** @param {Ruling} ruling */
export function describeRuling({ number, words, effect, by, reason, overturned_by: overturnedBy }) {
  const sentences = [`Ruling ${number}: ${words}`];
  if (effect) sentences.push(effect);
  sentences.push(`(${by}: ${reason})`);
  if (overturnedBy) sentences.push(`Overturned by ruling ${overturnedBy}.`);
  return sentences.join(" ");
}

/** @param {Branch} branch */
export function describeBranch({ parent, fork, totals, finished, by_bots: botMoves }) {
  const from = fork.includes(".") ? refInWords(fork) : fork;
  const sentences = [
    parent === "main" ? `From ${from}.` : `From ${parent}, ${from}.`,
    finished ? `It ends ${totals}.` : `Unfinished, at ${totals}.`,
  ];
  if (botMoves > 0) sentences.push(`${counted(botMoves, "move")} by a bot.`);
  return sentences.join(" ");
}
