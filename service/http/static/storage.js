// Values that this browser remembers across reloads. No other file touches the browser's storage,
// since it may be blocked or full.

const LONGEST_DRAFT = 500_000;

/** Texts by name. What the browser refuses to keep lasts as long as the page. Nothing throws. */
class Shelf {
  /** @param {() => Storage} storage Where storage is blocked, even naming it throws. */
  constructor(storage) {
    this.storage = storage;
    /** @type {Map<string, string>} */
    this.refused = new Map();
  }

  /**
   * @param {string} name
   * @returns {string | null}
   */
  get(name) {
    try {
      return this.refused.get(name) ?? this.storage().getItem(name);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  set(name, text) {
    try {
      this.storage().setItem(name, text);
      this.refused.delete(name);
    } catch {
      this.remove(name); // Or a reload would bring the older text back.
      this.refused.set(name, text);
    }
  }

  /** @param {string} name */
  remove(name) {
    this.refused.delete(name);
    try {
      this.storage().removeItem(name);
    } catch {
      // Blocked storage holds nothing.
    }
  }

  /** @returns {string[]} */
  names() {
    try {
      return [...this.refused.keys(), ...Object.keys(this.storage())];
    } catch {
      return [...this.refused.keys()];
    }
  }
}

/** Shared by all tabs, and kept when the browser is closed. */
export const inBrowser = new Shelf(() => localStorage);

/** For this tab alone. */
export const inTab = new Shelf(() => sessionStorage);

/**
 * @template T
 * @param {string} name
 * @returns {T | null}
 */
export function recall(name) {
  return JSON.parse(inBrowser.get(name) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  inBrowser.set(name, JSON.stringify(value));
}

/** @param {string} name */
export function forget(name) {
  inBrowser.remove(name);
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
  inTab.set(`official's draft: ${name}`, JSON.stringify(value));
}

/**
 * @template T
 * @param {string} name
 * @returns {T | null}
 */
export function recallFromTab(name) {
  return JSON.parse(inTab.get(`official's draft: ${name}`) ?? "null");
}
