// The line that a form's values come to.

/** @import { Blank, LineForm } from "../api.js" */

/** @typedef {string[][]} Values For each blank. */

/** The value of an option that a line says by leaving its blank out. */
export const NOTHING = " ";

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
    if (blank.empty === null) throw new Error(`You have not answered “${blank.label}” yet.`);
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
