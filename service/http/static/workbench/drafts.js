// What is half tapped in outlasts a reload. It belongs to one game, as that game now stands.

import { forgetDraft, keepDraft, recallDraft } from "../storage.js";
import { gameId, shown } from "./view.js";

/** @typedef {{ receipt: string, drafts: Record<string, unknown> }} Stored */

const NAME = `half tapped ${gameId}`;

function draftsHere() {
  /** @type {Stored | null} */
  const stored = recallDraft(NAME);
  return stored?.receipt === shown().outline.receipt ? stored.drafts : {};
}

/**
 * @template T
 * @param {string} name
 * @returns {T | undefined}
 */
export const draftHere = (name) => /** @type {T | undefined} */ (draftsHere()[name]);

/**
 * @param {string} name
 * @param {unknown} value Undefined forgets it.
 */
export function keepDraftHere(name, value) {
  if (value === undefined && draftHere(name) === undefined) return;
  keepDraft(NAME, { receipt: shown().outline.receipt, drafts: { ...draftsHere(), [name]: value } });
}

/** Once a line is stored. An undo would otherwise bring its draft back. */
export const forgetDrafts = () => forgetDraft(NAME);
