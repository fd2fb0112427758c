// A tournament as a grid of rounds and tables, with the next result one tap away.

import { button, element, fill } from "../../dom.js";
import { labelled, select } from "../../fields.js";
import { t } from "../../translation.js";
import { tableName } from "../../words.js";
import { chooseTournament, current, tournamentOptions } from "../current.js";
import { showResultsScreen, showSection } from "../sections.js";
import { updateChild, updateChildren } from "../update.js";
import { isFinished, roundFold } from "./round-view.js";
import { lacksNothing, nextRound, nextTable, roundInPlay, roundOf } from "./rounds.js";
import { lastChange } from "./screens.js";
import { lastEntered } from "./slip-form.js";

/** @import { Grid, GridRound } from "../../api.js" */
/** @import { Open } from "./round-view.js" */

const menuHolder = element("div");
const actionsHolder = element("div");
const roundsHolder = element("div");
export const gridView = element(
  "div",
  { className: "grid" },
  menuHolder,
  lastChange,
  actionsHolder,
  roundsHolder,
);

/** @type {Map<string, boolean>} The rounds that the user has opened or folded. */
const openedByHand = new Map();

/** @param {{ tournaments: string[], tournament: string }} menu */
function drawMenu({ tournaments, tournament }) {
  const menu = select(
    "tournament",
    tournamentOptions([...new Set([...tournaments, tournament])]),
    tournament,
  );
  menu.onchange = () => {
    chooseTournament(menu.value);
    fill(lastChange);
    showSection("results");
  };
  const begin = button(t("Begin one"), () => showResultsScreen({ begin: "" }));
  begin.setAttribute("aria-label", t("Begin one: a new tournament"));
  return element("div", { className: "tournament" }, labelled(t("Tournament"), menu), begin);
}

/**
 * @param {{ stage: string, table: string, following: string | null, isDone: boolean }} next
 * @param {Open} open
 */
function drawActions({ stage, table, following, isDone }, open) {
  const enter = button(t("Enter {table}", { table: tableName({ stage, table }) }), () =>
    open({ round: stage, table }),
  );
  const other = following
    ? button(t("Begin round {round}", { round: following }), () =>
        open({ round: following, table: "1" }),
      )
    : button(t("Give a bye"), () => open({ round: stage, bye: "new" }));
  const [main, second] = isDone ? [other, enter] : [enter, other];
  main.className = "primary";
  return element("div", { className: "next" }, main, second);
}

/**
 * @param {Grid} grid
 * @param {string[]} tournaments
 */
export function drawGrid(grid, tournaments) {
  const { tournament } = grid;
  /** @type {Open} */
  const open = (parameters) => showResultsScreen({ tournament, ...parameters });
  const stage = roundInPlay(grid, current().stage);
  const inPlay = roundOf(grid, stage);
  // Until a second round has begun, nobody knows who is still to come.
  const isDone = grid.rounds.length > 1 && inPlay !== undefined && lacksNothing(inPlay);
  const next = {
    tournament,
    stage,
    table: nextTable(inPlay, lastEntered.table),
    following: inPlay ? nextRound(grid) : null,
    isDone,
  };
  updateChild(menuHolder, { tournaments, tournament }, drawMenu);
  updateChild(actionsHolder, next, () => drawActions(next, open));

  /** @param {GridRound} round */
  const keyOf = (round) => JSON.stringify([tournament, round.stage]);
  // The newest round comes first, since that is where the work is.
  const rounds = [
    ...grid.rounds.filter((round) => round.stage).reverse(),
    ...grid.rounds.filter((round) => !round.stage),
  ];
  updateChildren(roundsHolder, rounds, keyOf, (round) => {
    const fold = roundFold(round, open);
    fold.firstElementChild?.addEventListener("click", () =>
      openedByHand.set(keyOf(round), !fold.open),
    );
    return fold;
  });
  rounds.forEach((round, index) => {
    const isOpen = openedByHand.get(keyOf(round)) ?? (round === inPlay || !isFinished(round));
    roundsHolder.children[index].toggleAttribute("open", isOpen);
  });
}
