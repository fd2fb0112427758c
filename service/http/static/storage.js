// Values that this browser remembers across reloads.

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
