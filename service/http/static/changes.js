// An official's changes. If one cannot be written, the official is told and can send it again.

import { ask, deliver, hasCode, isFinal, newKey } from "./client.js";
import { officialsToken } from "./tokens.js";
import { capital, t } from "./translation.js";
import { messageOf } from "./words.js";

/** @import { RequestOptions } from "./client.js" */

/**
 * The keys of the changes that were not kept, by request. A database can fail just after it
 * has committed one, so a second try must have the same key.
 * @type {Map<string, string>}
 */
const keysToReuse = new Map();

/** @param {unknown} error */
const isWriteFailure = (error) => hasCode(error, "store");

/** @param {unknown} error */
function notKept(error) {
  const summary = t(
    "This change was not kept. What you entered is still here, so you can try again.",
  );
  return new Error(`${summary}\n${capital(messageOf(error))}`);
}

/**
 * For a route that takes no Idempotency-Key.
 * @template T
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<T>}
 */
export async function changeOnce(path, options) {
  try {
    return await ask(path, options);
  } catch (error) {
    throw isWriteFailure(error) ? notKept(error) : error;
  }
}

/**
 * For a route that takes an Idempotency-Key. It is sent again while the server does not answer.
 * @template T
 * @param {string} path
 * @param {object} body
 * @param {(text: string) => void} onWait
 * @param {string} [ownKey] For a change that must outlast a reload.
 * @returns {Promise<T>}
 */
export async function change(path, body, onWait, ownKey) {
  const request = JSON.stringify([path, body]);
  const key = ownKey ?? keysToReuse.get(request) ?? newKey();
  keysToReuse.delete(request);
  /** @param {unknown} error */
  const givesUpOn = (error) => isFinal(error) || isWriteFailure(error);
  try {
    return await deliver(officialsToken, path, { body, key }, onWait, givesUpOn);
  } catch (error) {
    if (!isWriteFailure(error)) throw error;
    keysToReuse.set(request, key);
    throw notKept(error);
  }
}
