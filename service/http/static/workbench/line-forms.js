// Any line, legal or not, as blanks to fill in. The server says which blanks there are.

import { soft } from "../dom.js";
import { form, submitForm } from "../fields.js";
import { t } from "../translation.js";
import { blankFields } from "./blank-fields.js";
import { CardFields } from "./card-fields.js";
import { backButton, menuItem, showPanel } from "./controls.js";
import { draftHere, keepDraftHere } from "./drafts.js";
import { formKey, writeLine } from "./line-text.js";

/** @import { FormParts, LineForm, NewForms } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Values } from "./line-text.js" */

/** @typedef {(line: { text: string, title: string } | null) => unknown} OnFilled Null for an empty declaration. */

/**
 * @typedef {object} FormSettings
 * @property {string} [spot] Only its blanks are asked for.
 * @property {string} [draft] Names a stored line that is edited, or the place of a new one.
 * @property {Child} [fields] Below the blanks.
 * @property {Child} [buttons] Beside Done.
 */

/** @type {Set<string>} */
const openedSinceLoading = new Set();

/**
 * A stored line shows what it says, unless a reload has cut its editing off.
 * @param {LineForm} lineForm
 * @param {string} draftName
 * @returns {Values}
 */
function startingValues({ blanks }, draftName) {
  const stored = blanks.map(({ start }) => start);
  const wasGivenUp = stored.flat().length > 0 && openedSinceLoading.has(draftName);
  openedSinceLoading.add(draftName);
  /** @type {Values | undefined} */
  const draft = draftHere(draftName);
  return wasGivenUp || draft?.length !== stored.length ? stored : draft;
}

/**
 * @param {LineForm} lineForm
 * @param {FormParts} parts
 * @param {OnFilled} onFilled
 * @param {FormSettings} [settings]
 */
export function openLineForm(lineForm, parts, onFilled, settings = {}) {
  const { spot = "", draft = "at the end", fields, buttons } = settings;
  const { title, pile, remark } = lineForm;
  const draftName = `${draft}: ${formKey(lineForm)} ${spot}`;
  const values = startingValues(lineForm, draftName);
  keepDraftHere(draftName, values);

  /**
   * @param {number} index
   * @param {string[]} chosen
   */
  function set(index, chosen) {
    values[index] = chosen;
    keepDraftHere(draftName, values);
  }

  async function submit() {
    cards?.markMissingTokens();
    const isEmpty = lineForm.kind === "seen" && values.flat().length === 0;
    await onFilled(isEmpty ? null : { text: writeLine(lineForm, values), title });
    keepDraftHere(draftName, undefined);
  }

  const filling = { lineForm, parts, values, set, spot };
  const cards = pile && new CardFields(filling, pile, () => submitForm(made));
  const all = [cards?.holder ?? blankFields(filling), fields, remark && soft(remark)];
  const made = form(all, t("Done"), submit, backButton(), buttons);
  showPanel(title, made);
}

/**
 * @param {string} title
 * @param {NewForms} newForms
 * @param {LineForm["kind"][]} kinds
 * @param {OnFilled} onFilled
 */
export function chooseLineForm(title, newForms, kinds, onFilled) {
  const settings = { draft: `below line ${newForms.place}` };
  const items = newForms.forms
    .filter(({ kind }) => kinds.includes(kind))
    .map((lineForm) =>
      menuItem(lineForm.title, "", () => openLineForm(lineForm, newForms, onFilled, settings)),
    );
  showPanel(title, items, backButton());
}
