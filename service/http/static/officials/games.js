// The list of games: those with open claims, and then the others, each newest first.

import { ask } from "../client.js";
import { bold, button, byId, byIdOfType, element, paragraph, row, soft } from "../dom.js";
import { capital, inContext, plural, t } from "../translation.js";
import { gameAndPlayers, tableName } from "../words.js";
import { gameMatcher } from "./search.js";
import { showSection, workbenchLink } from "./sections.js";
import { updateChildren } from "./update.js";
import { openClaimsInWords, verdictInWords } from "./verdicts.js";

/** @import { ListedGame } from "../api.js" */

const MOST_SHOWN = 200;

/** @type {ListedGame[]} Oldest first. */
let games = [];

export async function loadGames() {
  /** @type {{ games: ListedGame[] }} */
  const answer = await ask("/v1/games");
  games = answer.games;
  return games;
}

/** @param {ListedGame} game */
export const titleOf = (game) => tableName(game) || gameAndPlayers(game);

/** @param {ListedGame} game */
function statusOf(game) {
  const { verdict, finished, round, result, winners, open_claims: openClaims } = game;
  const facts = [];
  if (game.taken_back) facts.push(t("taken back"));
  if (game.result_alone && verdict === "unproven") facts.push(t("result only"));
  else if (verdict !== "unfinished") facts.push(verdictInWords(verdict));
  if (!finished) facts.push(t("unfinished, in the game's round {round}", { round }));
  if (winners.length > 0) facts.push(t("won by {winners:and}", { winners }));
  else if (result && result.outcomes.length > 1)
    facts.push(t(inContext("a game's result", "weighted")));
  else if (result && result.outcomes.length === 0)
    facts.push(t(inContext("a game's result", "void")));
  if (openClaims > 0) facts.push(openClaimsInWords(openClaims));

  const isDisputed = verdict === "illegal" || verdict === "altered" || openClaims > 0;
  return element("span", { className: isDisputed ? "disputed" : "" }, capital(facts.join(", ")));
}

/** @param {ListedGame} game */
function gameRow(game) {
  if (game.verdict === "damaged") {
    const warning = game.file
      ? t("{file} cannot be read.", { file: game.file })
      : t("{game} is damaged in the store, and is set aside.", { game: titleOf(game) });
    return element("div", { className: "game disputed" }, warning);
  }
  const title = element(
    "a",
    { href: workbenchLink(game.id), className: "target" },
    bold(titleOf(game)),
  );
  const made = element("div", { className: "game" }, paragraph(title));
  if (tableName(game)) made.append(soft(gameAndPlayers(game)));
  if (game.file) made.append(soft(game.file));
  const status = row(statusOf(game));
  if (game.hosted) {
    status.append(
      element(
        "a",
        { href: `/games/${encodeURIComponent(game.id)}`, target: "_blank", className: "target" },
        t("Watch"),
      ),
      button(t("Seat links"), () => showSection("links", { game: game.id }), "link"),
    );
  }
  made.append(status);
  return made;
}

/** @param {number} found */
function noteBelowList(found) {
  if (found === 0) return t("No games.");
  if (found <= MOST_SHOWN) return "";
  return plural(
    "And {count} older one, which the search finds.",
    "And {count} older ones, which the search finds.",
    { count: found - MOST_SHOWN },
  );
}

export function drawGames() {
  const found = games.filter(gameMatcher(byIdOfType("filter", HTMLInputElement).value)).reverse();
  found.sort((a, b) => Math.sign(b.open_claims) - Math.sign(a.open_claims));
  const withClaims = games.filter((game) => game.open_claims > 0).length;
  byId("claims").textContent = plural(
    "{count:,} game with open claims",
    "{count:,} games with open claims",
    { count: withClaims },
  );
  byId("claims").hidden = withClaims === 0;
  updateChildren(byId("list"), found.slice(0, MOST_SHOWN), (game) => game.id, gameRow);
  byId("list-note").textContent = noteBelowList(found.length);
  byId("list-note").hidden = !byId("list-note").textContent;
}
