// Claims, rulings and branches, in words.

import { counted, refInWords } from "../words.js";

/** @import { Branch, Claim, Ruling } from "../api.js" */

/** @param {Claim} claim */
export function describeClaim({ number, by, text, about, open, answered_by: rulings }) {
  const claim = `Claim ${number}, by ${by}${about ? `, about ${refInWords(about)}` : ""}: ${text}`;
  return open ? `${claim} (open)` : `${claim} (answered by ruling ${rulings.join(", ")})`;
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
