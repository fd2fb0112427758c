// Values that this browser remembers across reloads.

const LONGEST_DRAFT = 500_000;

/**
 * @template T
 * @param {string} name
 * @returns {T | null}
 */
export function recall(name) {
  return JSON.parse(localStorage.getItem(name) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  localStorage.setItem(name, JSON.stringify(value));
}

/** @param {string} name */
export function forget(name) {
  localStorage.removeItem(name);
}

/**
 * What was typed into a form and is not kept yet. Signing out forgets it.
 * @template T
 * @param {string} name
 * @returns {T | null}
 */
export const recallDraft = (name) => recall(`official's draft: ${name}`);

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keepDraft(name, value) {
  forgetDraft(name);
  // A long text would use up the room that the other values need.
  if (JSON.stringify(value).length < LONGEST_DRAFT) remember(`official's draft: ${name}`, value);
}

/** @param {string} name */
export const forgetDraft = (name) => forget(`official's draft: ${name}`);

/**
 * As a draft, but for this tab alone, so that another tab neither takes nor erases it.
 * @param {string} name
 * @param {unknown} value
 */
export function keepInTab(name, value) {
  sessionStorage.setItem(`official's draft: ${name}`, JSON.stringify(value));
}

/**
 * @template T
 * @param {string} name
 * @returns {T | null}
 */
export function recallFromTab(name) {
  return JSON.parse(sessionStorage.getItem(`official's draft: ${name}`) ?? "null");
}
