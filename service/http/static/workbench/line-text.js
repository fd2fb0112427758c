// The line that a form's values come to.

import { t } from "../translation.js";

/** @import { Blank, LineForm } from "../api.js" */

/** @typedef {string[][]} Values For each blank. */

/** The value of an option that a line says by leaving its blank out. */
export const NOTHING = " ";

/**
 * Tells a form from the others in any language: the notation with which its line begins.
 * @param {LineForm} lineForm
 */
export const formKey = ({ head, blanks }) => head || blanks[0].written;

/**
 * @param {Blank[]} blanks
 * @param {Values} values
 * @param {number} index
 */
export function isAsked(blanks, values, index) {
  const { only_after: onlyAfter } = blanks[index];
  return onlyAfter.length === 0 || onlyAfter.includes(values[index - 1][0]);
}

/**
 * @param {Blank} blank
 * @param {string[]} values
 */
function writeBlank(blank, values) {
  if (values.length === 0) {
    if (blank.empty === null)
      throw new Error(t("You have not answered “{question}” yet.", { question: blank.label }));
    return blank.empty;
  }
  const text = values.filter((value) => value !== NOTHING).join(blank.many);
  // Given as a function, the replacement can hold a $.
  return text && blank.written.replace("{}", () => text);
}

/**
 * @param {LineForm} lineForm
 * @param {Values} values
 */
export function writeLine({ head, joiner, blanks, empty }, values) {
  const parts = [];
  for (const [index, blank] of blanks.entries()) {
    if (isAsked(blanks, values, index)) parts.push(writeBlank(blank, values[index]));
  }
  return head + (parts.filter((part) => part).join(joiner) || empty);
}
