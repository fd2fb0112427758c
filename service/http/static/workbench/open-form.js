// The Rule tab's open form outlasts a reload, such as the one that changes the page's language.
// Only ids and notation are kept beside what was typed, so the form comes back in any language.

import { byId } from "../dom.js";
import { keepInTab, recallFromTab } from "../storage.js";
import { addressParameters } from "../tokens.js";
import { gameId } from "./view.js";

/**
 * @typedef {object} OpenRuling
 * @property {"ruling"} form
 * @property {string} kind Of its remedy.
 * @property {boolean} fits
 * @property {string} [branch]
 * @property {string} [finding] The ref of the line whose finding it is about.
 * @property {"form" | "preview" | "preview at once"} stage
 */

/** @typedef {OpenRuling | { form: "claim" } | { form: "check", number: number }} OpenForm */
/** @typedef {Record<string, string>} Entered By field name. A tick that is not set is "". */
/** @typedef {{ address: string, open: OpenForm, entered: Entered }} KeptForm */

const NAME = `open form ${gameId}`;

/** @type {{ open: OpenForm, holders: HTMLElement[] } | null} */
let watched = null;
/** @type {KeptForm | null} */
let interrupted = recallFromTab(NAME);
if (interrupted?.address !== String(addressParameters())) interrupted = null;

/** @param {HTMLElement[]} holders */
function fieldsIn(holders) {
  const fields = holders.flatMap((holder) => [...holder.querySelectorAll("[name]")]);
  return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (fields);
}

/**
 * @param {Element} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
const isTick = (field) => field.matches("[type=checkbox]");

function keep() {
  if (!watched) return;
  const entries = fieldsIn(watched.holders).map((field) => [
    field.name,
    isTick(field) && !field.checked ? "" : field.value,
  ]);
  const address = String(addressParameters());
  keepInTab(NAME, { address, open: watched.open, entered: Object.fromEntries(entries) });
}

/**
 * Until the page is drawn anew.
 * @param {OpenForm} open
 * @param {HTMLElement[]} holders Of its fields, in view or not.
 */
export function keepOpenForm(open, ...holders) {
  watched = { open, holders };
  keep();
}

export function forgetOpenForm() {
  if (watched) keepInTab(NAME, null);
  watched = null;
}

/**
 * What may have been stored must not be offered again after a reload.
 * @param {Promise<unknown>} sent
 */
export async function unlessRefused(sent) {
  const before = watched;
  forgetOpenForm();
  try {
    await sent;
  } catch (error) {
    if (before?.holders.some((holder) => holder.isConnected))
      keepOpenForm(before.open, ...before.holders);
    throw error;
  }
}

/** The form that a reload has closed. It is given once. */
export function takeInterruptedForm() {
  const taken = interrupted;
  interrupted = null;
  if (taken) keepInTab(NAME, null);
  return taken;
}

/**
 * @param {Entered} entered
 * @param {HTMLElement[]} holders
 */
export function enterAgain(entered, ...holders) {
  for (const [name, value] of Object.entries(entered)) {
    // Looked for each time, since a choice brings the fields below it.
    const field = fieldsIn(holders).find((each) => each.name === name);
    if (!field) continue;
    if (isTick(field)) field.checked = value !== "";
    else if (field.value !== value) {
      field.value = value;
      field.dispatchEvent(new Event("change"));
      field.closest("details")?.setAttribute("open", "");
    }
  }
}

for (const event of ["input", "change"]) byId("panel").addEventListener(event, keep);
