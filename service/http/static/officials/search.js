// Which games a search finds.

import { inContext, t } from "../translation.js";
import { tableName } from "../words.js";
import { labelKey, nameKey, wordsMatcher } from "./spelling.js";
import { verdictInWords } from "./verdicts.js";

/** @import { ListedGame } from "../api.js" */

const TABLE = /\b(?:table|tisch)(?: ?(\d\S*)| (\S{1,2})(?= |$))/;
const ROUND = /\b(?:round|runde)(?: ?(\d\S*)| (\S{1,2})(?= |$))/;
const OPEN_CLAIMS = /\b(?:(?:open )?claims?|(?:offene )?reklamation(?:en)?)\b/;
const SHORTEST_ID = 4;

export const OPEN_CLAIMS_TYPED = t(inContext("typed into a search", "open claims"));

/** @param {ListedGame} game */
function wordsOf(game) {
  const { file, verdict, players, people } = game;
  const verdicts = [verdict, verdictInWords(verdict)];
  return [file, game.game, tableName(game), ...verdicts, ...players, ...people].join(" ");
}

/**
 * @param {string} typed
 * @returns {(game: ListedGame) => boolean}
 */
export function gameMatcher(typed) {
  let rest = nameKey(typed).replaceAll(",", " ");
  if (!rest) return () => true;
  /** @type {((game: ListedGame) => boolean)[]} */
  const tests = [];

  /**
   * @param {RegExp} phrase
   * @param {(game: ListedGame, found: RegExpExecArray) => boolean} test
   */
  function take(phrase, test) {
    const found = phrase.exec(rest);
    if (!found) return;
    rest = rest.replace(phrase, " ");
    // The phrase can also be part of a name, as in "Round 2 Cup".
    const isNamed = (/** @type {ListedGame} */ { tournament }) =>
      ` ${nameKey(tournament ?? "")} `.includes(` ${found[0]} `);
    tests.push((game) => test(game, found) || isNamed(game));
  }

  take(TABLE, (game, found) => labelKey(game.table) === labelKey(found[1] ?? found[2]));
  take(ROUND, (game, found) => labelKey(game.stage) === labelKey(found[1] ?? found[2]));
  for (const phrase of [new RegExp(nameKey(OPEN_CLAIMS_TYPED)), OPEN_CLAIMS]) {
    take(phrase, (game) => game.open_claims > 0);
  }
  const hasWords = wordsMatcher(rest);
  const id = rest.trim();
  tests.push(
    (game) =>
      hasWords(wordsOf(game)) || (id.length >= SHORTEST_ID && nameKey(game.id).includes(id)),
  );
  return (game) => tests.every((test) => test(game));
}
