// The tournament, round and game that an official is working on. Every form begins with them.

import { ask } from "../client.js";
import { byIdOfType, row } from "../dom.js";
import { input, labelled, select } from "../fields.js";
import { inBrowser, inTab } from "../storage.js";
import { inContext, t } from "../translation.js";

/** @import { Option } from "../api.js" */

/**
 * @typedef {object} Current
 * @property {string | null} tournament Null until one is chosen. Empty for games that name none.
 * @property {string} stage
 * @property {string} game
 */

const NAME = "official's round";
export const LONGEST_LABEL = 100;

/**
 * A new tab begins where the browser left off. From then on it keeps its own, or work in another
 * tab would change the tournament under an open form.
 * @returns {Current}
 */
export function current() {
  const kept = inTab.get(NAME) ?? inBrowser.get(NAME);
  if (kept === null) return { tournament: null, stage: "", game: "" };
  inTab.set(NAME, kept);
  return JSON.parse(kept);
}

/** @param {Partial<Current>} changed */
export function setCurrent(changed) {
  const text = JSON.stringify({ ...current(), ...changed });
  for (const shelf of [inTab, inBrowser]) shelf.set(NAME, text);
}

/**
 * The round of one tournament says nothing about the next.
 * @param {string} tournament
 */
export function chooseTournament(tournament) {
  if (tournament !== current().tournament) setCurrent({ tournament, stage: "" });
}

/** Their names. The one with the newest game comes last. */
export async function loadTournaments() {
  /** @type {{ tournaments: { name: string }[] }} */
  const known = await ask("/v1/tournaments");
  return known.tournaments.map(({ name }) => name);
}

/**
 * @param {string[]} tournaments
 * @returns {Option[]}
 */
export const tournamentOptions = (tournaments) =>
  tournaments.map((name) => [name, name || t("(none named)")]);

/** The one that `gameField` shows, which is the first if none is chosen. */
export const currentGame = () => current().game || byIdOfType("kinds", HTMLSelectElement).value;

/**
 * @param {string} chosen
 * @param {Option[]} [firstOptions] Offered above the games.
 */
export function gameField(chosen, firstOptions = []) {
  const options = [...firstOptions];
  for (const { value, text } of byIdOfType("kinds", HTMLSelectElement).options) {
    options.push([value, text]);
  }
  return labelled(t(inContext("Divinare or Spyrium", "Game")), select("game", options, chosen));
}

/** @param {string | null} value */
export const tournamentField = (value) =>
  input(t("Tournament"), "tournament", { maxLength: LONGEST_LABEL, value: value ?? "" });

/** @param {string} value */
export const roundField = (value, label = t("Round")) =>
  input(label, "stage", { maxLength: LONGEST_LABEL, value });

/** @param {string} value */
export const tableField = (value) =>
  input(t("Table"), "table", { maxLength: LONGEST_LABEL, value });

/**
 * Fields that show what is current, and change it.
 * @param {Option[]} [firstGames]
 */
export function currentFields(firstGames) {
  const { tournament, stage, game } = current();
  const made = row(tournamentField(tournament), roundField(stage), gameField(game, firstGames));
  made.classList.add("current");
  made.oninput = ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      setCurrent({ [target.name]: target.value.trim() });
    }
  };
  return made;
}
