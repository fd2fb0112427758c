// Noun phrases that several pages use.

import { capital, figure, t } from "./translation.js";

/** @import { TableName } from "./api.js" */

/** @param {number} share */
export const percent = (share) => figure(Math.round(100 * share) / 100, ".0%");

/**
 * As a whole number, with its sign.
 * @param {number} change
 */
export function signed(change) {
  const size = Math.round(Math.abs(change));
  if (size === 0) return "0";
  return change > 0 ? `+${size}` : `−${size}`;
}

/**
 * A label such as `3` or `B` needs its noun, and "final" does not. The server writes them so too.
 * @param {string} label
 */
const needsNoun = (label) => /^\d/.test(label) || label.length < 3;

/** @param {string | null} [label] Of a tournament's round. */
export function roundLabel(label) {
  return label && needsNoun(label) ? t("round {label}", { label }) : (label ?? "");
}

/** @param {string | null} [label] */
export function tableLabel(label) {
  return label && needsNoun(label) ? t("table {label}", { label }) : (label ?? "");
}

/**
 * Such as "Winter Open, round 1, table 2". Empty if the game names none of the three.
 * @param {Partial<TableName>} name
 */
export function tableName({ tournament, stage, table }) {
  const parts = [tournament, roundLabel(stage), tableLabel(table)];
  return parts.filter(Boolean).join(", ");
}

/** @param {{ game: string, players: string[] }} game */
export function gameAndPlayers({ game, players }) {
  return `${capital(game || t("a game"))}: ${players.join(", ")}`;
}

/**
 * As the server's `ref_in_words` has it.
 * @param {string} ref
 */
export function refInWords(ref) {
  const [, round, kind] = /^r(\d+)\.(\w+)/.exec(ref) ?? [];
  if (ref === "start") return t("the start");
  if (ref === "end") return t("the end");
  if (!round) return ref.startsWith("place") ? t("the places") : t("the result");
  if (/^\d/.test(kind)) return t("step {step} of round {round}", { step: kind, round });
  /** @type {Partial<Record<string, string>>} */
  const lines = {
    score: t("the scores of round {round}", { round }),
    earned: t("the points of round {round}", { round }),
    round: t("the start of round {round}", { round }),
    skip: t("the unwritten steps of round {round}", { round }),
    turn: t("the turn as noted in round {round}", { round }),
    holds: t("the holdings as noted in round {round}", { round }),
    board: t("the board as noted in round {round}", { round }),
    market: t("the market as noted in round {round}", { round }),
    workers: t("the workers as noted in round {round}", { round }),
  };
  return lines[kind] ?? t("the {kind} as noted in round {round}", { kind, round });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
