// Forms and their fields.

import { element, row, showMessage } from "./dom.js";
import { keepDraft, recall, recallDraft, remember } from "./storage.js";
import { t } from "./translation.js";
import { messageOf } from "./words.js";

/** @import { Option } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** @typedef {Record<string, string>} FormValues By field name. Blank fields are left out. */
/** @typedef {{ by: string, reason: string }} Signature */
/** @typedef {(text: string | null) => void} Say Shows a message above the form's button. */

const OFFICIALS_NAME = "official's name";

/**
 * @param {Child} text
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
 * @param {Option[]} options
 * @param {string | null} chosen
 */
const optionElements = (options, chosen) =>
  options.map(([value, label]) => element("option", { value, selected: value === chosen }, label));

/**
 * @param {string} name
 * @param {Option[]} options
 * @param {string | null} [chosen]
 */
export function select(name, options, chosen = "") {
  return element("select", { name }, optionElements(options, chosen));
}

/**
 * What is chosen stays so, if it is still offered.
 * @param {HTMLSelectElement} menu
 * @param {Option[]} options
 */
export function setOptions(menu, options) {
  const offered = [...menu.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(offered) === JSON.stringify(options)) return;
  menu.replaceChildren(...optionElements(options, menu.value));
}

/**
 * Its text outlasts a reload.
 * @param {string} draftName
 * @param {Partial<HTMLTextAreaElement>} properties
 */
export function draftArea(draftName, properties) {
  const area = element("textarea", { ...properties, value: recallDraft(draftName) ?? "" });
  area.addEventListener("input", () => keepDraft(draftName, area.value));
  return area;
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
  const properties = { name: "by", required: true, maxLength: 100, defaultValue: name ?? "" };
  return labelled(t("Your name"), element("input", { ...properties, "data-official": "yes" }));
}

/** @param {string} name */
export function rememberOfficialsName(name) {
  remember(OFFICIALS_NAME, name);
  for (const field of document.querySelectorAll("input")) {
    if (field.dataset.official) field.defaultValue = name;
  }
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

/**
 * As a tap on its button does. iOS 15 has no `requestSubmit`.
 * @param {HTMLFormElement} filled
 */
export function submitForm(filled) {
  filled.dispatchEvent(new Event("submit", { cancelable: true }));
}

/** @param {boolean} needsReason */
export const signatureFields = (needsReason) =>
  row(officialsNameField(), input(t("Reason"), "reason", { required: needsReason }));

/**
 * A form that also asks for the official's name and reason.
 * @param {Child} fields
 * @param {string} buttonLabel
 * @param {(signature: Signature, values: FormValues, say: Say) => unknown} submit
 */
export function signedForm(fields, buttonLabel, submit, { needsReason = false } = {}) {
  const allFields = [fields, signatureFields(needsReason)];
  return form(allFields, buttonLabel, ({ by = "", reason = "", ...values }, say) => {
    rememberOfficialsName(by);
    return submit({ by, reason }, values, say);
  });
}
