// A form's blanks as fields, all in view at once.

import { button, element, fill, row } from "../dom.js";
import { labelled, select } from "../fields.js";
import { t } from "../translation.js";
import { isAsked } from "./line-text.js";

/** @import { Blank, FormParts, LineForm, Option } from "../api.js" */
/** @import { Values } from "./line-text.js" */

/**
 * @typedef {object} Filling A form that is being filled in.
 * @property {LineForm} lineForm
 * @property {FormParts} parts
 * @property {Values} values
 * @property {(index: number, values: string[]) => void} set
 * @property {string} spot If it is not "", only its blanks are asked for.
 */

// With more options or longer labels, a blank is a menu instead of buttons.
const MOST_BUTTONS = 14;
const LONGEST_BUTTON_LABEL = 30;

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
function typedField(blank, values, onChange) {
  const field = element("input", { type: String(blank.options), value: values[0] ?? "" });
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
export function choiceField(blank, options, values, onChange) {
  /** @param {string} value */
  const choose = (value) => onChange(valuesAfterChoosing(blank, values, value));
  const selected = blank.many ? "" : values[0];
  const added = blank.many ? removeButtons(options, values, onChange) : null;
  const hasLongLabels = options.some(([, label]) => label.length > LONGEST_BUTTON_LABEL);
  if (options.length > MOST_BUTTONS || hasLongLabels) {
    const menu = select("", [["", blank.many ? t("Add…") : "–"], ...options], selected);
    menu.onchange = () => choose(menu.value);
    return [labelled(blank.label, menu), added];
  }
  const buttons = options.map(([value, label]) => {
    const isSelected = !blank.many && value === selected;
    return button(label, () => choose(value), isSelected ? "primary" : "");
  });
  return element("fieldset", {}, element("legend", {}, blank.label), row(buttons), added);
}

/** @param {Filling} filling */
export function blankFields({ lineForm: { blanks }, parts, values, set, spot }) {
  const holders = blanks.map(() => element("div"));

  /** @param {number} index */
  function drawBlank(index) {
    const blank = blanks[index];
    const holder = holders[index];
    holder.hidden = !isAsked(blanks, values, index) || (spot !== "" && blank.spot !== spot);
    if (typeof blank.options === "string") {
      // It is not drawn again while it is typed in, which would take the focus away.
      const field = typedField(blank, values[index], (typed) => set(index, typed));
      fill(holder, field);
      return;
    }
    const field = choiceField(blank, parts.options[blank.options], values[index], (chosen) => {
      set(index, chosen);
      drawBlank(index);
      if (blanks[index + 1]?.only_after.length > 0) drawBlank(index + 1);
    });
    fill(holder, field);
  }

  for (const index of blanks.keys()) drawBlank(index);
  return holders;
}
