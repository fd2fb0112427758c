// The standings of one tournament.

import { changeOnce } from "../changes.js";
import { ask } from "../client.js";
import {
  button,
  byId,
  element,
  fill,
  folded,
  notice,
  row,
  serverHtml,
  showMessage,
} from "../dom.js";
import { download } from "../download.js";
import { labelled, select } from "../fields.js";
import { asOf } from "../standings/times.js";
import { officialsToken } from "../tokens.js";
import { capital, inContext, t } from "../translation.js";
import { messageOf, roundLabel } from "../words.js";
import { chooseTournament, current, loadTournaments, tournamentOptions } from "./current.js";
import { decisionForms } from "./decisions.js";
import { hallLinkSection } from "./hall-link.js";
import { updateChild } from "./update.js";

/** @import { Option, StandingsPanel } from "../api.js" */
/** @import { Decide } from "./decisions.js" */

/** @type {string | null} Null until the first refresh. Empty for games that name no tournament. */
let chosenTournament = null;
let chosenStage = "";

const menusHolder = element("div");
const hallHolder = element("div");
const madeLine = element("p", { className: "soft made" });
const tableHolder = element("div");
const decisionsHolder = element("div");
/** @type {ReturnType<typeof decisionForms> | null} */
let forms = null;

/** @param {string} format */
function standingsPath(format, prefix = "/v1") {
  const query = new URLSearchParams({ tournament: chosenTournament ?? "" });
  if (chosenStage) query.set("stage", chosenStage);
  query.set("format", format);
  return `${prefix}/standings?${query}`;
}

/** @param {unknown} error */
const showError = (error) => showMessage(byId("trouble"), messageOf(error));

/**
 * @param {string} name Of the tournament.
 * @returns {Decide}
 */
const deciderFor = (name) => async (decisions) => {
  await changeOnce("/v1/tournaments", { body: { name, decisions } });
  await refreshStandings().catch(showError);
  scrollTo(0, 0);
};

/**
 * @param {string} tournament
 * @param {string} stage
 */
function show(tournament, stage) {
  // The old tournament's forms must not stand under the new one's name.
  if (tournament !== chosenTournament) forms = null;
  chosenTournament = tournament;
  chosenStage = stage;
  fill(hallHolder, hallLinkSection(tournament));
  fill(madeLine);
  fill(tableHolder);
  fill(decisionsHolder);
}

/**
 * @param {string} tournament
 * @param {string} stage
 */
function choose(tournament, stage) {
  if (tournament !== chosenTournament) chooseTournament(tournament);
  show(tournament, stage);
  refreshStandings().catch(showError);
}

/**
 * @param {string} label
 * @param {string} format
 */
function downloadButton(label, format) {
  const fileName = [t(inContext("a file's name", "standings")), format].join(".");
  const start = () => download(officialsToken(), standingsPath(format), fileName);
  return button(label, () => start().catch(showError), "link");
}

function downloads() {
  const href = standingsPath("html", "");
  return [
    downloadButton(t("Excel workbook"), "xlsx"),
    downloadButton("CSV", "csv"),
    downloadButton(t("Web page"), "html"),
    element("a", { href, target: "_blank", className: "target" }, t("Open as a page")),
  ];
}

/**
 * @param {{ tournaments: string[], tournament: string, stages: string[], stage: string }} menus
 */
function drawMenus({ tournaments, tournament, stages, stage }) {
  const tournamentMenu = select("tournament", tournamentOptions(tournaments), tournament);
  /** @type {Option[]} */
  const rounds = stages.map((label) => [label, capital(roundLabel(label))]);
  const stageMenu = select("stage", [["", t("All rounds")], ...rounds], stage);
  tournamentMenu.onchange = () => choose(tournamentMenu.value, "");
  stageMenu.onchange = () => choose(tournamentMenu.value, stageMenu.value);
  return element(
    "div",
    {},
    row(labelled(t("Tournament"), tournamentMenu), labelled(t("Round"), stageMenu)),
    folded(t("Download or print"), element("div", { className: "row links" }, downloads())),
  );
}

/** @param {{ html: string, trouble: string | null }} standings */
function drawTable({ html, trouble }) {
  return trouble ? notice("", trouble) : serverHtml(html, "standings");
}

export async function refreshStandings() {
  const tournaments = await loadTournaments();
  const tournament = current().tournament ?? tournaments[tournaments.length - 1] ?? "";
  // One that is just begun has no game or decision yet, so the server does not list it.
  if (!tournaments.includes(tournament)) tournaments.push(tournament);
  if (tournament !== chosenTournament) show(tournament, "");

  const path = standingsPath("panel");
  /** @type {StandingsPanel} */
  const panel = await ask(path);
  if (path !== standingsPath("panel")) return; // Another one was chosen meanwhile.

  const { html, stages, made_at, ...state } = panel;
  if (!menusHolder.isConnected) {
    fill(byId("standings"), menusHolder, hallHolder, madeLine, tableHolder, decisionsHolder);
  }
  fill(madeLine, asOf(new Date(made_at)));
  updateChild(menusHolder, { tournaments, tournament, stages, stage: chosenStage }, drawMenus);
  updateChild(tableHolder, { html, trouble: state.trouble }, drawTable);
  forms ??= decisionForms(deciderFor(tournament));
  forms.update(state);
  if (!forms.holder.isConnected) fill(decisionsHolder, forms.holder);
}
