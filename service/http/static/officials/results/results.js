// The section "Results". The address says which of its screens is shown, so a reload comes back to it.

import { byId, fill, heading, paragraph, soft } from "../../dom.js";
import { form, input } from "../../fields.js";
import { addressParameters } from "../../tokens.js";
import { inContext, t } from "../../translation.js";
import { current, gameField, LONGEST_LABEL, loadTournaments, setCurrent } from "../current.js";
import { showSection } from "../sections.js";
import { nameKey, tidy } from "../spelling.js";
import { byeScreen, newByeScreen } from "./bye-screens.js";
import { gameScreen, newResultScreen } from "./game-screens.js";
import { drawGrid, gridView } from "./grid.js";
import { cellWithId } from "./rounds.js";
import { lastChange, loadGrid, screenHeading } from "./screens.js";

/** @import { Grid } from "../../api.js" */
/** @import { Child } from "../../dom.js" */

const loading = soft(t("Loading…"));
let loads = 0;

/** @param {string[]} tournaments */
function beginScreen(tournaments) {
  const fields = [
    input(t(inContext("of a tournament", "Its name")), "name", {
      required: true,
      maxLength: LONGEST_LABEL,
    }),
    gameField(current().game),
  ];
  const made = form(fields, t("Begin it"), ({ name = "", game }) => {
    if (!name) throw new Error(t("Give the tournament a name."));
    const known = tournaments.find((other) => nameKey(other) === nameKey(name));
    if (known) throw new Error(t("There is a tournament called {name} already.", { name: known }));
    setCurrent({ tournament: tidy(name), stage: "1", game });
    fill(lastChange);
    return showSection("results");
  });
  const hasGrid = tournaments.length > 0 || current().tournament !== null;
  return [(hasGrid ? screenHeading : heading)(t("A new tournament")), made];
}

/**
 * Null for the grid itself.
 * @param {Grid} grid
 * @param {Record<string, string | undefined>} address
 * @returns {Child}
 */
function screenOf(grid, { game, bye, round = "", table }) {
  if (table !== undefined) return newResultScreen(grid, round, table);
  if (bye === "new") return newByeScreen(grid, round);
  if (!game && !bye) return null;
  const cell = game && cellWithId(grid, game);
  if (cell) return gameScreen(grid, cell);
  for (const { stage, byes } of grid.rounds) {
    const found = byes.find(({ number }) => String(number) === bye);
    if (found) return byeScreen(grid, stage, found);
  }
  return [screenHeading(t("It is gone")), paragraph(t("Somebody has moved it or taken it back."))];
}

/** Loads and shows the screen that the address names. */
async function load() {
  loads += 1;
  const thisLoad = loads;
  /** @type {Record<string, string | undefined>} */
  const address = Object.fromEntries(addressParameters());
  const tournaments = await loadTournaments();
  const tournament =
    address.tournament ?? current().tournament ?? tournaments[tournaments.length - 1];
  const grid = "begin" in address || tournament === undefined ? null : await loadGrid(tournament);
  if (thisLoad !== loads) return; // The user has gone on meanwhile.

  const screen = grid ? screenOf(grid, address) : beginScreen(tournaments);
  if (screen) return fill(byId("results"), screen);
  if (grid) drawGrid(grid, tournaments);
  gridView.classList.remove("loading");
  if (loading.isConnected) fill(byId("results"), gridView);
}

export function openResults() {
  // A confirmation shows at once. The rest of the grid waits, since it would offer the same table again.
  gridView.classList.add("loading");
  const isGrid = [...addressParameters().keys()].length === 1;
  if (!isGrid) fill(lastChange); // It would seem to confirm this screen's slip.
  fill(byId("results"), isGrid ? gridView : null, loading);
  return refreshResults();
}

/** A form is left as it is. */
export async function refreshResults() {
  if (!gridView.isConnected && !loading.isConnected) return;
  await load();
}
