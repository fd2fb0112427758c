// The screens of one table: a new result, or a stored game.

import { changeOnce } from "../../changes.js";
import { bold, button, element, folded, notice, paragraph, row, soft } from "../../dom.js";
import { signedForm } from "../../fields.js";
import { capital, inContext, plural, t } from "../../translation.js";
import { gameAndPlayers, tableName } from "../../words.js";
import { currentGame } from "../current.js";
import { whetherItCounts } from "../outcomes.js";
import { showResultsScreen, workbenchLink } from "../sections.js";
import { cellsOf, cellWithId } from "./rounds.js";
import { confirmOnGrid, loadGrid, screenHeading } from "./screens.js";
import { emptySeat, slipOf } from "./slip.js";
import { slipForm } from "./slip-form.js";

/** @import { Cell, Decision, Grid } from "../../api.js" */

const USUAL_PLAYERS = 4;

/**
 * @param {Grid} grid
 * @param {string} stage
 * @param {string} table
 */
export function newResultScreen(grid, stage, table) {
  const { tournament } = grid;
  const sizes = grid.rounds.flatMap(cellsOf).map(({ players }) => players.length);
  const rows = Math.max(USUAL_PLAYERS, ...new Set(sizes));
  const seats = Array.from({ length: rows }, emptySeat);
  const game = grid.game ?? currentGame();
  const slip = { game, tournament, stage, table, date: "", kind: "totals", seats };
  return [
    screenHeading(tournament ? t("A result of {tournament}", { tournament }) : t("A result")),
    slipForm(grid, slip, null),
  ];
}

/**
 * @param {Cell} cell
 * @param {string} lead
 */
function statusNotice(cell, lead = "") {
  return notice(
    cell.counts ? "good" : "bad",
    lead && paragraph(bold(lead)),
    paragraph(cell.totals || gameAndPlayers(cell)),
    whetherItCounts(cell),
  );
}

/**
 * Takes the result back, or puts it back.
 * @param {Grid} grid
 * @param {Cell} cell
 */
function takeBackForm({ tournament }, cell) {
  const { id, stage, table, taken_back: number } = cell;
  /** @type {Decision} */
  const decision = number === null ? { kind: "no-result", game: id } : { kind: "undo", number };
  const made = signedForm(
    [],
    number === null ? t("Take it back") : t("Put it back"),
    async (signature) => {
      const decisions = [{ ...decision, ...signature }];
      await changeOnce("/v1/tournaments", { body: { name: tournament, decisions } });
      const now = cellWithId(await loadGrid(tournament), id) ?? cell;
      const title = tableName({ tournament, stage, table }) || capital(cell.game);
      const confirmation = statusNotice(
        now,
        number === null ? t("Taken back: {title}", { title }) : t("Put back: {title}", { title }),
      );
      await confirmOnGrid(made, confirmation);
    },
  );
  return made;
}

/**
 * Its first result is no correction. The round is what joins the two.
 * @param {Cell} cell
 */
const isWaitingForItsResult = ({ finished, hosted, file, stage }) =>
  !finished && !hosted && !file && Boolean(stage);

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function gameScreen(grid, cell) {
  const { tournament } = grid;
  const { stage, table } = cell;
  const status = statusNotice(cell);
  const label =
    cell.open_claims > 0
      ? plural(
          "Open the game, which has {count:,} open claim",
          "Open the game, which has {count:,} open claims",
          { count: cell.open_claims },
        )
      : t("Open the game");
  status.append(element("a", { href: workbenchLink(cell.id), className: "target" }, label));
  const top = [screenHeading(capital(tableName({ stage, table }) || cell.game)), status];
  const correcting = cell.file
    ? soft(t("This game is in the file {file}. Correct it there.", { file: cell.file }))
    : slipForm(grid, slipOf(cell, tournament), cell);
  if (cell.taken_back === null && isWaitingForItsResult(cell)) {
    const entering = slipForm(
      grid,
      {
        ...slipOf(cell, tournament),
        seats: cell.players.map((name) => ({ ...emptySeat(), name })),
      },
      null,
    );
    return [
      top,
      entering,
      folded(t("Correct its names or table"), correcting),
      folded(t("Take this game back"), takeBackForm(grid, cell)),
    ];
  }
  if (cell.taken_back === null) {
    return [top, correcting, folded(t("Take this result back"), takeBackForm(grid, cell))];
  }
  const another = () => showResultsScreen({ tournament, round: stage ?? "", table: table ?? "" });
  return [
    top,
    takeBackForm(grid, cell),
    row(button(t("Enter another result for this table"), another)),
    folded(t(inContext("a result slip", "Correct it")), correcting),
  ];
}
