// Asks which column of a spreadsheet is which.

import { bold, element, paragraph } from "../dom.js";
import { form, labelled, select } from "../fields.js";
import { capital } from "../translation.js";

/** @import { Column, Option } from "../api.js" */

/** @type {Record<string, string>} */
const LABELS = { stage: "Round", score: "Total", ignore: "Leave it out" };

/**
 * @param {Column[]} columns
 * @param {string[]} meanings
 * @param {(chosen: Map<string, string>) => Promise<void>} read With the changed meanings, by heading.
 */
export function columnsForm(columns, meanings, read) {
  /** @type {Option[]} */
  const options = meanings.map((meaning) => [meaning, LABELS[meaning] ?? capital(meaning)]);
  const fields = columns.map(({ heading, example, meaning }, index) => {
    const menu = select(String(index), meaning ? options : [["", "Choose…"], ...options], meaning);
    const instance = example ? `, such as “${example}”` : "";
    return labelled(element("span", {}, bold(heading), instance), menu);
  });
  return form([paragraph(bold("Which column is which?")), fields], "Read it again", (values) => {
    const chosen = new Map();
    columns.forEach(({ heading, meaning }, index) => {
      if (values[index] && values[index] !== meaning) chosen.set(heading, values[index]);
    });
    return read(chosen);
  });
}
