// The officials' page shows one section at a time, and its address says which.

import { addHistoryEntry, setAddress } from "../address.js";
import { button, byId, fill } from "../dom.js";
import { addressParameters } from "../tokens.js";
import { t } from "../translation.js";

const TABS = { results: t("Results"), games: t("Games"), new: t("New"), standings: t("Standings") };
const SECTIONS = [...document.querySelectorAll("#signed-in > section")].map(({ id }) => id);

/** @type {(section: string) => Promise<void>} */
let loadSection = async () => {};

/** @param {typeof loadSection} load Called whenever a section is shown. */
export function onSectionShown(load) {
  loadSection = load;
}

/**
 * @param {string} section
 * @param {Record<string, string>} [parameters] For the address.
 */
export function showSection(section, parameters = {}) {
  setAddress(`#${new URLSearchParams({ section, ...parameters })}`);
  for (const name of SECTIONS) byId(name).hidden = name !== section;
  fill(byId("links"));
  const tabs = Object.entries(TABS).map(([name, label]) => {
    const tab = button(label, () => showSection(name));
    tab.setAttribute("aria-current", String(name === section));
    return tab;
  });
  byId("sections").dataset.tapGroup = "sections";
  fill(byId("sections"), tabs);
  scrollTo(0, 0);
  return loadSection(section);
}

/** @param {string} fallback Shown if the address names no section. */
export function showSectionOfAddress(fallback) {
  const { section, ...parameters } = Object.fromEntries(addressParameters());
  return showSection(SECTIONS.includes(section) ? section : fallback, parameters);
}

/**
 * A screen of "Results", from which the phone's Back button leads to the grid.
 * @param {Record<string, string>} parameters
 */
export function showResultsScreen(parameters) {
  if (!history.state) addHistoryEntry("past the grid");
  return showSection("results", parameters);
}

/**
 * @param {string} gameId
 * @param {Record<string, string>} [parameters]
 */
export function workbenchLink(gameId, parameters = {}) {
  return `/workbench#${new URLSearchParams({ game: gameId, ...parameters })}`;
}
