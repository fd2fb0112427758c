// The standings of one tournament.

import { changeOnce } from "../changes.js";
import { ask, download } from "../client.js";
import { button, byId, element, fill, notice, row, serverHtml, showMessage } from "../dom.js";
import { labelled, plainOptions, select } from "../fields.js";
import { recall, remember } from "../storage.js";
import { officialsToken } from "../tokens.js";
import { messageOf } from "../words.js";
import { decisionForms } from "./decisions.js";
import { updateChild } from "./update.js";

/** @import { StandingsPanel } from "../api.js" */
/** @import { Decide } from "./decisions.js" */

/** @type {string | null} Null until the first refresh. Empty for games that name no tournament. */
let chosenTournament = null;
let chosenStage = "";

const menusHolder = element("div");
const tableHolder = element("div");
const decisionsHolder = element("div");

/** @param {string} format */
function standingsPath(format) {
  const query = new URLSearchParams({ tournament: chosenTournament ?? "" });
  if (chosenStage) query.set("stage", chosenStage);
  query.set("format", format);
  return `/v1/standings?${query}`;
}

/** @param {unknown} error */
const showError = (error) => showMessage(byId("trouble"), messageOf(error));

/** @type {Decide} */
async function decide(decisions) {
  await changeOnce("/v1/tournaments", { body: { name: chosenTournament, decisions } });
  await refreshStandings({ resetForms: true });
  scrollTo(0, 0);
}

/**
 * @param {string} tournament
 * @param {string} stage
 */
function choose(tournament, stage) {
  chosenTournament = tournament;
  chosenStage = stage;
  remember("tournament", tournament);
  // The old tournament's forms must not decide for the new one.
  fill(tableHolder);
  fill(decisionsHolder);
  refreshStandings().catch(showError);
}

/**
 * @param {string} label
 * @param {string} format
 */
function downloadButton(label, format) {
  const start = () => download(officialsToken(), standingsPath(format), `standings.${format}`);
  return button(label, () => start().catch(showError), "link");
}

/**
 * @param {{ tournaments: string[], tournament: string, stages: string[], stage: string }} menus
 */
function drawMenus({ tournaments, tournament, stages, stage }) {
  const tournamentMenu = select(
    "tournament",
    tournaments.map((name) => [name, name || "(none named)"]),
    tournament,
  );
  const stageMenu = select("stage", [["", "All stages"], ...plainOptions(stages)], stage);
  tournamentMenu.onchange = () => choose(tournamentMenu.value, "");
  stageMenu.onchange = () => choose(tournamentMenu.value, stageMenu.value);
  return element(
    "div",
    {},
    row(labelled("Tournament", tournamentMenu), labelled("Stage", stageMenu)),
    row(
      "Download:",
      downloadButton("Excel", "xlsx"),
      "·",
      downloadButton("CSV", "csv"),
      "·",
      downloadButton("page", "html"),
    ),
  );
}

/** @param {{ html: string, trouble: string | null }} standings */
function drawTable({ html, trouble }) {
  return trouble ? notice("", trouble) : serverHtml(html, "standings");
}

/**
 * The one that is chosen, or else the one chosen on the last visit, or else the newest.
 * @param {string[]} tournaments
 */
function tournamentToShow(tournaments) {
  /** @type {string | null} */
  const remembered = recall("tournament");
  for (const name of [chosenTournament, remembered]) {
    if (name !== null && tournaments.includes(name)) return name;
  }
  return tournaments[tournaments.length - 1] ?? "";
}

export async function refreshStandings({ resetForms = false } = {}) {
  /** @type {{ tournaments: { name: string }[] }} */
  const known = await ask("/v1/tournaments");
  const tournaments = known.tournaments.map(({ name }) => name);
  const tournament = tournamentToShow(tournaments);
  chosenTournament = tournament;

  const path = standingsPath("panel");
  /** @type {StandingsPanel} */
  const panel = await ask(path);
  if (path !== standingsPath("panel")) return; // Another one was chosen meanwhile.

  const { html, stages, ...state } = panel;
  if (!menusHolder.isConnected) fill(byId("standings"), menusHolder, tableHolder, decisionsHolder);
  updateChild(menusHolder, { tournaments, tournament, stages, stage: chosenStage }, drawMenus);
  updateChild(tableHolder, { html, trouble: state.trouble }, drawTable);
  if (resetForms) fill(decisionsHolder);
  // A game that has come in meanwhile must not wipe a form that is being filled in.
  if (!decisionsHolder.querySelector("details[open]")) {
    updateChild(decisionsHolder, state, () => decisionForms(state, decide));
  }
}
