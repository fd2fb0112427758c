// The desk shows one section at a time, and its address says which.

import { ask } from "../client.js";
import { $, button, fill } from "../dom.js";

const TABS = { games: "Games", new: "New", standings: "Standings" };

export const desk = {
  /** @type {any} */ service: null,
  /** @type {any[]} */ games: [],
  /** @type {Record<string, () => unknown>} */ onShow: {},
};

export const address = () => new URLSearchParams(location.hash.slice(1));
export const workbench = (game, more = {}) => `/workbench#${new URLSearchParams({ game, ...more })}`;

export function show(section, more = {}) {
  history.replaceState(null, "", `#${new URLSearchParams({ section, ...more })}`);
  for (const name of [...Object.keys(TABS), "links"]) $(name).hidden = name !== section;
  fill($("links"));
  fill($("sections"), Object.entries(TABS).map(([name, label]) => {
    const tab = button(label, () => show(name));
    tab.setAttribute("aria-current", `${name === section}`);
    return tab;
  }));
  scrollTo(0, 0);
  return desk.onShow[section]?.();
}

export async function loadGames() {
  desk.games = (await ask("/v1/games")).games;
}
