// One round of the grid: what is missing, and then its tables.

import { bold, button, element, folded, paragraph, row } from "../../dom.js";
import { capital, plural, t } from "../../translation.js";
import { labelKey } from "../spelling.js";
import { openClaimsInWords } from "../verdicts.js";
import { cellsOf, isEmpty, newTable } from "./rounds.js";

/** @import { Cell, GridBye, GridRound, GridTable } from "../../api.js" */
/** @import { Child } from "../../dom.js" */

/** @typedef {(parameters: Record<string, string>) => unknown} Open Shows a screen. */

const MOST_IN_FULL = 12; // With more tables, those that need nothing show only their number.
const MOST_NAMED = 8;

/** @param {GridRound} round */
const notCounting = (round) =>
  [...cellsOf(round).filter((cell) => cell.taken_back === null), ...round.byes].filter(
    ({ counts }) => !counts,
  );

/** @param {GridRound} round */
export const isFinished = (round) => !round.tables.some(isEmpty) && notCounting(round).length === 0;

/** @param {GridRound} round */
function summaryOf(round) {
  const missing = round.tables.filter(isEmpty).length;
  const uncounted = notCounting(round).length;
  const waiting = round.without_result.length;
  const wants = [];
  if (missing > 0)
    wants.push(plural("{count:,} table missing", "{count:,} tables missing", { count: missing }));
  if (uncounted > 0)
    wants.push(
      plural("{count:,} result not counted", "{count:,} results not counted", { count: uncounted }),
    );
  if (waiting > 0)
    wants.push(
      plural("{count:,} player with no result", "{count:,} players with no result", {
        count: waiting,
      }),
    );
  const results = cellsOf(round).filter(({ counts }) => counts).length;
  const byes = round.byes.length;
  const has = [plural("{count:,} result", "{count:,} results", { count: results })];
  if (byes > 0) has.push(plural("{count:,} bye", "{count:,} byes", { count: byes }));
  const state =
    wants.length > 0 ? element("span", { className: "wanting" }, wants.join(", ")) : has.join(", ");
  return element("summary", {}, bold(capital(round.title)), ": ", state);
}

/**
 * @param {string} className
 * @param {string} title
 * @param {string[]} lines
 * @param {() => unknown} open
 */
function tile(className, title, lines, open) {
  const details = lines.filter(Boolean).map((line) => element("span", {}, ` ${line}`));
  return button([bold(capital(title)), details], open, `tile ${className}`);
}

/**
 * @param {GridTable} table
 * @param {string} state
 * @param {string} className
 * @param {() => unknown} open
 */
function smallTile({ table, title }, state, className, open) {
  const made = button(labelKey(table), open, `tile small ${className}`);
  made.setAttribute("aria-label", `${capital(title)} ${state}`);
  return made;
}

/** @param {Cell} cell */
function stateOf(cell) {
  if (cell.taken_back !== null) return t("Taken back");
  if (!cell.counts)
    return cell.finished ? t("Does not count") : t("Unfinished: does not count yet");
  return cell.open_claims > 0 ? openClaimsInWords(cell.open_claims) : "";
}

/**
 * @param {GridRound} round
 * @param {GridTable} table
 * @param {Open} open
 * @returns {Child}
 */
function tilesOf(round, table, open) {
  const isSmall = round.tables.length > MOST_IN_FULL && /^.{1,3}$/.test(labelKey(table.table));
  if (table.games.length === 0) {
    const enter = () => open({ round: round.stage ?? "", table: table.table ?? "" });
    if (isSmall) return smallTile(table, t("No result"), "missing", enter);
    return tile("missing", table.title, [t("No result")], enter);
  }
  return table.games.map((cell) => {
    const show = () => open({ game: cell.id });
    const [totals, state] = [cell.totals || cell.players.join(", "), stateOf(cell)];
    if (isSmall && !state && table.games.length === 1) return smallTile(table, totals, "", show);
    return tile(state ? "troubled" : "", table.title, [totals, state], show);
  });
}

/**
 * @param {GridBye} bye
 * @param {Open} open
 */
function byeTile({ name, date, number, counts }, open) {
  const lines = [name, date ?? "", counts ? "" : t("Does not count")];
  return tile(counts ? "" : "troubled", t("Bye"), lines, () => open({ bye: String(number) }));
}

/** @param {string[]} names */
function withoutResult(names) {
  if (names.length === 0) return null;
  if (names.length <= MOST_NAMED) return paragraph(t("No result yet: {names:commas}", { names }));
  return folded(t("Who has no result yet"), paragraph(names.join(", ")));
}

/**
 * @param {GridRound} round
 * @param {Open} open
 */
export function roundFold(round, open) {
  const stage = round.stage ?? "";
  const tiles = [
    round.tables.map((table) => tilesOf(round, table, open)),
    round.byes.map((bye) => byeTile(bye, open)),
  ];
  return element(
    "details",
    { className: "round" },
    summaryOf(round),
    withoutResult(round.without_result),
    element("div", { className: "tiles" }, tiles),
    row(
      button(t("Another table"), () => open({ round: stage, table: newTable(round) })),
      button(t("Give a bye"), () => open({ round: stage, bye: "new" })),
    ),
  );
}
