// The field that asks which game is played, and what was last entered for a new game.

import { byIdOfType } from "../dom.js";
import { labelled, select } from "../fields.js";

/** @import { Option } from "../api.js" */

/** The next table is mostly of the same game, tournament and stage. */
export const lastEntered = { game: "", tournament: "", stage: "" };

/** @param {Option[]} [firstOptions] Offered above the games. */
export function gameField(firstOptions = []) {
  const options = [...firstOptions];
  for (const { value, text } of byIdOfType("kinds", HTMLSelectElement).options) {
    options.push([value, text]);
  }
  return labelled("Game", select("game", options, lastEntered.game));
}
