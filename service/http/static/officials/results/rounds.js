// Finding one's way in a tournament's grid.

import { labelKey } from "../spelling.js";

/** @import { Grid, GridRound, GridTable } from "../../api.js" */

/**
 * @param {Grid} grid
 * @param {string} stage
 */
export const roundOf = (grid, stage) =>
  grid.rounds.find((round) => labelKey(round.stage) === labelKey(stage));

/** @param {GridRound} round */
export const cellsOf = (round) => round.tables.flatMap(({ games }) => games);

/**
 * @param {Grid} grid
 * @param {string} id
 */
export const cellWithId = (grid, id) => grid.rounds.flatMap(cellsOf).find((cell) => cell.id === id);

/**
 * It has no result, or only one that was taken back.
 * @param {GridTable} table
 */
export const isEmpty = ({ games }) => games.every((cell) => cell.taken_back !== null);

/**
 * 0 for a label such as "final".
 * @param {string | null} label
 */
const numberOf = (label) => (/^\d{1,6}$/.test(labelKey(label)) ? Number(labelKey(label)) : 0);

/** @param {(string | null)[]} labels */
const afterTheLast = (labels) => String(Math.max(0, ...labels.map(numberOf)) + 1);

/** @param {Grid} grid */
export const nextRound = (grid) => afterTheLast(grid.rounds.map(({ stage }) => stage));

/** @param {GridRound | undefined} round */
export const newTable = (round) => afterTheLast((round?.tables ?? []).map(({ table }) => table));

/**
 * The first empty table after the one that was last entered, or else any, or else a new one.
 * @param {GridRound | undefined} round
 * @param {string} lastEntered
 */
export function nextTable(round, lastEntered) {
  const empty = (round?.tables ?? []).filter(isEmpty).map(({ table }) => table);
  const later = empty.find((table) => numberOf(table) > numberOf(lastEntered));
  return later ?? empty.find(Boolean) ?? newTable(round);
}

/**
 * Who has no result in a round. In one that has not begun, that is everybody.
 * @param {Grid} grid
 * @param {string} stage
 */
export const waitingIn = (grid, stage) =>
  roundOf(grid, stage)?.without_result ??
  grid.players.filter((name) => !grid.withdrawn.includes(name));

/** @param {GridRound} round */
export const lacksNothing = (round) =>
  !round.tables.some(isEmpty) && round.without_result.length === 0;

/**
 * The round that is remembered, unless it lacks nothing and somebody has begun a later one.
 * @param {Grid} grid
 * @param {string} remembered
 */
export function roundInPlay(grid, remembered) {
  const stages = grid.rounds.map(({ stage }) => stage ?? "").filter(Boolean);
  if (!remembered) return stages[stages.length - 1] ?? "1";
  const round = roundOf(grid, remembered);
  if (!round || !numberOf(remembered) || !lacksNothing(round)) return remembered;
  return stages.filter(numberOf).pop() ?? remembered;
}
