// Forms and their fields.

import { element, row, showMessage } from "./dom.js";
import { recall, remember } from "./storage.js";
import { messageOf } from "./words.js";

/** @import { Option } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** @typedef {Record<string, string>} FormValues By field name. Blank fields are left out. */
/** @typedef {(text: string | null) => void} Say Shows a message above the form's button. */

const OFFICIALS_NAME = "official's name";

/**
 * @param {string} text
 * @param {HTMLElement} field
 */
export const labelled = (text, field) => element("label", { className: "field" }, text, field);

/**
 * @param {string} label
 * @param {string} name
 * @param {Partial<HTMLInputElement>} [properties]
 */
export function input(label, name, properties = {}) {
  return labelled(label, element("input", { name, ...properties }));
}

/**
 * @param {string} name
 * @param {Option[]} options
 * @param {string | null} [chosen]
 */
export function select(name, options, chosen = "") {
  const entries = options.map(([value, label]) =>
    element("option", { value, selected: value === chosen }, label),
  );
  return element("select", { name }, entries);
}

/**
 * Options that are their own labels.
 * @param {string[]} values
 * @returns {Option[]}
 */
export const plainOptions = (values) => values.map((value) => [value, value]);

/**
 * @param {string} label
 * @param {string} name
 */
export function checkbox(label, name, checked = false) {
  const box = element("input", { type: "checkbox", name, checked });
  return element("label", { className: "tick" }, box, element("span", {}, label));
}

/** The field `by`, filled with the name that was last given. */
export function officialsNameField() {
  /** @type {string | null} */
  const name = recall(OFFICIALS_NAME);
  return input("Your name", "by", { required: true, maxLength: 100, value: name ?? "" });
}

/** @param {string} name */
export function rememberOfficialsName(name) {
  remember(OFFICIALS_NAME, name);
}

/** @param {HTMLFormElement} filled */
function valuesOf(filled) {
  /** @type {FormValues} */
  const values = {};
  for (const [name, value] of new FormData(filled)) {
    if (typeof value === "string" && value.trim()) values[name] = value;
  }
  return values;
}

/**
 * What `submit` throws is shown right above the button, and a second tap cannot send it twice.
 * @param {Child} fields
 * @param {string} buttonLabel
 * @param {(values: FormValues, say: Say) => unknown} submit
 * @param {Child[]} otherButtons
 */
export function form(fields, buttonLabel, submit, ...otherButtons) {
  const trouble = element("p", { className: "notice bad", role: "alert", hidden: true });
  const submitButton = element("button", { className: "primary" }, buttonLabel);
  const made = element("form", {}, fields, trouble, row(submitButton, otherButtons));

  /** @type {Say} */
  const say = (text) => {
    showMessage(trouble, text);
    if (text) submitButton.scrollIntoView({ block: "nearest" });
  };

  made.onsubmit = async (event) => {
    event.preventDefault();
    if (submitButton.disabled) return;
    submitButton.disabled = true;
    say(null);
    try {
      await submit(valuesOf(made), say);
      say(null);
    } catch (error) {
      say(messageOf(error));
    }
    submitButton.disabled = false;
  };
  return made;
}
