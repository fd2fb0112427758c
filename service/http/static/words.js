// Noun phrases that several pages use.

/** @import { TableName } from "./api.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Such as "Winter Open, final, table 2". Empty if the game names none of the three.
 * @param {TableName} name
 */
export function tableName({ tournament, stage, table }) {
  const parts = [tournament, stage];
  if (table) parts.push(`table ${table}`);
  return parts.filter(Boolean).join(", ");
}

/** @param {{ game: string, players: string[] }} game */
export function gameAndPlayers({ game, players }) {
  return `${capital(game || "a game")}: ${players.join(", ")}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
