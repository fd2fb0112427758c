// Asks which column of a spreadsheet is which.

import { bold, element, paragraph } from "../dom.js";
import { form, labelled, select } from "../fields.js";
import { inContext, t, tParts } from "../translation.js";

/** @import { Column, Option } from "../api.js" */

/** @param {string} meaning Such as "date", or "score 2" where a row holds a whole table. */
function labelOf(meaning) {
  const [kind, number] = meaning.split(" ");
  /** @type {Partial<Record<string, string>>} */
  const labels = {
    player: number ? t("Player {number}", { number }) : t("Player"),
    score: number
      ? t("Total {number}", { number })
      : t(inContext("of a player in a game", "Total")),
    place: number ? t("Place {number}", { number }) : t(inContext("in a ranking", "Place")),
    table: t("Table"),
    round: t("Round"),
    date: t("Date"),
    tournament: t("Tournament"),
    game: t(inContext("Divinare or Spyrium", "Game")),
    ignore: t("Leave it out"),
  };
  return labels[kind] ?? meaning;
}

/**
 * @param {Column[]} columns
 * @param {string[]} meanings
 * @param {(chosen: Map<string, string>) => Promise<void>} read With the changed meanings, by heading.
 */
export function columnsForm(columns, meanings, read) {
  /** @type {Option[]} */
  const options = meanings.map((meaning) => [meaning, labelOf(meaning)]);
  const fields = columns.map(({ heading, example, meaning }, index) => {
    const menu = select(
      String(index),
      meaning ? options : [["", t("Choose…")], ...options],
      meaning,
    );
    const column = bold(heading);
    const label = example ? tParts("{column}, such as “{example}”", { column, example }) : column;
    return labelled(element("span", {}, label), menu);
  });
  return form(
    [paragraph(bold(t("Which column is which?"))), fields],
    t("Read it again"),
    (values) => {
      const chosen = new Map();
      columns.forEach(({ heading, meaning }, index) => {
        if (values[index] && values[index] !== meaning) chosen.set(heading, values[index]);
      });
      return read(chosen);
    },
  );
}
