// Any line, legal or not, as blanks to fill in. The server says which blanks there are.

import { button, element, fill, row } from "../dom.js";
import { form, labelled, select } from "../fields.js";
import { backButton, menuItem, showPanel } from "./controls.js";

/** @import { Blank, LineForm, Option, Stage } from "../api.js" */
/** @import { PendingLine } from "./view.js" */

/** @typedef {(line: PendingLine | null) => unknown} OnFilled Null for an empty declaration. */

// With more options or longer labels, a blank is a menu instead of buttons.
const MOST_BUTTONS = 14;
const LONGEST_BUTTON_LABEL = 30;

/**
 * @param {Blank[]} blanks
 * @param {string[][]} values For each blank.
 * @param {number} index
 */
function isAsked(blanks, values, index) {
  const { only_after: onlyAfter } = blanks[index];
  return onlyAfter.length === 0 || onlyAfter.includes(values[index - 1][0]);
}

/**
 * @param {Blank} blank
 * @param {string[]} values
 */
function writeBlank(blank, values) {
  // Given as a function, the replacement can hold a $.
  if (values.length > 0) return blank.written.replace("{}", () => values.join(blank.many));
  if (blank.empty === null) throw new Error(`“${blank.label}” is still open.`);
  return blank.empty;
}

/**
 * @param {LineForm} lineForm
 * @param {string[][]} values
 */
function writeLine({ head, joiner, blanks }, values) {
  const parts = [];
  for (const [index, blank] of blanks.entries()) {
    if (isAsked(blanks, values, index)) parts.push(writeBlank(blank, values[index]));
  }
  return head + parts.filter((part) => part.trim()).join(joiner);
}

/** @param {Blank} blank */
function startingValues({ start, many }) {
  if (!start) return [];
  return many ? start.split(many) : [start];
}

/**
 * @param {Blank} blank
 * @param {string[]} values
 * @param {string} chosen
 */
function valuesAfterChoosing(blank, values, chosen) {
  if (blank.many) return [...values, chosen];
  // A second tap clears a blank, unless it must be filled.
  const clears = !chosen || (values[0] === chosen && blank.empty !== null);
  return clears ? [] : [chosen];
}

/**
 * @param {Blank} blank
 * @param {string[]} values
 * @param {(values: string[]) => void} onChange
 */
function numberField(blank, values, onChange) {
  const field = element("input", { type: "number", step: "1", value: values[0] ?? "" });
  field.oninput = () => onChange(field.value ? [field.value] : []);
  return labelled(blank.label, field);
}

/**
 * The values of a blank that takes several, each as a button that removes it.
 * @param {Option[]} options
 * @param {string[]} values
 * @param {(values: string[]) => void} onChange
 */
function removeButtons(options, values, onChange) {
  if (values.length === 0) return null;
  const labels = new Map(options);
  const buttons = values.map((value, index) => {
    const remove = () => onChange(values.filter((_, other) => other !== index));
    return button(`${labels.get(value) ?? value} ✕`, remove, "picked-choice");
  });
  return row(buttons);
}

/**
 * @param {Blank} blank
 * @param {Option[]} options
 * @param {string[]} values
 * @param {(values: string[]) => void} onChange
 */
function choiceField(blank, options, values, onChange) {
  /** @param {string} value */
  const choose = (value) => onChange(valuesAfterChoosing(blank, values, value));
  const selected = blank.many ? "" : values[0];
  const added = blank.many ? removeButtons(options, values, onChange) : null;
  const hasLongLabels = options.some(([, label]) => label.length > LONGEST_BUTTON_LABEL);
  if (options.length > MOST_BUTTONS || hasLongLabels) {
    const menu = select("", [["", blank.many ? "Add…" : "–"], ...options], selected);
    menu.onchange = () => choose(menu.value);
    return [labelled(blank.label, menu), added];
  }
  const buttons = options.map(([value, label]) => {
    const isSelected = !blank.many && value === selected;
    return button(label, () => choose(value), isSelected ? "primary" : "");
  });
  return element("fieldset", {}, element("legend", {}, blank.label), row(buttons), added);
}

/**
 * @param {LineForm} lineForm
 * @param {Stage["options"]} optionLists
 * @param {OnFilled} onFilled
 * @param {{ spot?: string, earlier?: string[][] }} [settings] With a spot, only its blanks show.
 */
export function openLineForm(lineForm, optionLists, onFilled, { spot = "", earlier } = {}) {
  const { blanks, title } = lineForm;
  const values = earlier ? [...earlier] : blanks.map(startingValues);
  const holders = blanks.map(() => element("div"));

  /** @param {number} index */
  function drawBlank(index) {
    const blank = blanks[index];
    const holder = holders[index];
    holder.hidden = !isAsked(blanks, values, index) || (spot !== "" && blank.spot !== spot);
    if (blank.options === null) {
      // It is not drawn again while it is typed in, which would take the focus away.
      const field = numberField(blank, values[index], (typed) => {
        values[index] = typed;
      });
      fill(holder, field);
      return;
    }
    const field = choiceField(blank, optionLists[blank.options], values[index], (chosen) => {
      values[index] = chosen;
      drawBlank(index);
      if (index + 1 < blanks.length) drawBlank(index + 1); // It may be asked for now, or no more.
    });
    fill(holder, field);
  }

  function submit() {
    const isEmpty = values.every((ofBlank) => ofBlank.length === 0);
    if (lineForm.kind === "seen" && isEmpty) return onFilled(null);
    return onFilled({ text: writeLine(lineForm, values), title, values });
  }

  for (const index of blanks.keys()) drawBlank(index);
  showPanel(title, form(holders, "Done", submit, backButton()));
}

/**
 * @param {string} title
 * @param {Stage} stage
 * @param {LineForm["kind"][]} kinds
 * @param {OnFilled} onFilled
 */
export function chooseLineForm(title, { forms, options }, kinds, onFilled) {
  const items = forms
    .filter(({ kind }) => kinds.includes(kind))
    .map((lineForm) =>
      menuItem(lineForm.title, "", () => openLineForm(lineForm, options, onFilled)),
    );
  showPanel(title, items, backButton());
}
