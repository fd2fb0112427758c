// Noun phrases that several pages use.

/** @import { TableName } from "./api.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${count.toLocaleString("en")} ${noun}s`;
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * As a whole number, with its sign.
 * @param {number} change
 */
export function signed(change) {
  const size = Math.round(Math.abs(change));
  if (size === 0) return "0";
  return change > 0 ? `+${size}` : `−${size}`;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A label such as `3` or `B` needs its noun, and "final" does not. The server writes them so too.
 * @param {string} noun
 * @param {string | null} label
 */
export function withNoun(noun, label) {
  if (!label) return "";
  return /^\d/.test(label) || label.length < 3 ? `${noun} ${label}` : label;
}

/**
 * Such as "Winter Open, round 1, table 2". Empty if the game names none of the three.
 * @param {Partial<TableName>} name
 */
export function tableName({ tournament, stage = null, table = null }) {
  const parts = [tournament, withNoun("round", stage), withNoun("table", table)];
  return parts.filter(Boolean).join(", ");
}

/** @param {{ game: string, players: string[] }} game */
export function gameAndPlayers({ game, players }) {
  return `${capital(game || "a game")}: ${players.join(", ")}`;
}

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

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
