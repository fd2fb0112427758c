// Long work of the server, which says what it has found so far.

import { pagesToken, request, splitStream } from "../client.js";
import { t } from "../translation.js";

/** @import { JobUpdate } from "../api.js" */

/**
 * Calls `onUpdate` with each line, the result's too. Once `signal` is aborted the server stops,
 * and nothing more is called or thrown.
 * @template Result
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(update: JobUpdate<Result>) => void} onUpdate
 */
export async function runJob(path, body, signal, onUpdate) {
  try {
    const response = await request(pagesToken(), path, { body, signal });
    for await (const text of splitStream(response, "\n")) {
      if (signal.aborted) return;
      /** @type {JobUpdate<Result>} */
      const update = JSON.parse(text);
      if (update.error) throw new Error(update.error.detail);
      onUpdate(update);
      if (update.result) return;
    }
    throw new Error(t("The server stopped before it was done."));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
