// Follows a game. A browser has six connections to a server, so only the tab that was used last
// holds a stream open, and the others ask every two seconds.

import { gamePath, hasStatus, isFinal, newKey, pause, request, splitStream } from "../client.js";

/** @import { TableView } from "../api.js" */
/** @import { TokenSource } from "../tokens.js" */

const SILENCE_MS = 25_000; // Two pings were missed.
const POLL_MS = 2000;
const STREAMING_TAB = "streaming";
const DATA_FIELD = "data: ";

const thisTab = newKey();
const holdsTheStream = () => localStorage.getItem(STREAMING_TAB) === thisTab;
const takeTheStream = () => localStorage.setItem(STREAMING_TAB, thisTab);

/** Random, so that the phones of a hall do not all come back at once. */
const reconnectDelay = () => 300 + 1000 * Math.random();

/**
 * Null for a ping, and for any other event.
 * @param {string} event
 * @returns {TableView | null}
 */
function viewIn(event) {
  if (!event.startsWith("event: view")) return null;
  return JSON.parse(event.slice(event.indexOf(DATA_FIELD) + DATA_FIELD.length));
}

/**
 * Ends only by throwing, once the server refuses for good.
 * @param {string} gameId
 * @param {TokenSource} token
 * @param {(view: TableView) => Promise<void>} onView
 * @param {(text: string | null) => void} onTrouble
 */
export async function follow(gameId, token, onView, onTrouble) {
  let connection = new AbortController();
  let version = 0;
  const abortAfterSilence = () => setTimeout(() => connection.abort(), SILENCE_MS);

  addEventListener("focus", takeTheStream);
  addEventListener("pointerdown", takeTheStream);
  addEventListener("storage", ({ key }) => {
    if (key === STREAMING_TAB) connection.abort();
  });
  takeTheStream();

  while (true) {
    connection = new AbortController();
    let silence = abortAfterSilence();
    try {
      // EventSource cannot send a token except in the address, where logs would keep it.
      const path = `${gamePath(gameId)}/stream?boards=true&once=${!holdsTheStream()}`;
      const headers = { "Last-Event-ID": String(version) };
      const response = await request(token(), path, { headers, signal: connection.signal });
      onTrouble(null);
      for await (const event of splitStream(response, "\n\n")) {
        clearTimeout(silence);
        silence = abortAfterSilence();
        const view = viewIn(event);
        if (!view) continue;
        version = view.version;
        await onView(view);
      }
    } catch (error) {
      if (hasStatus(error, 409)) location.reload(); // The store was put back to a backup.
      if (isFinal(error)) throw error;
      const gaveWayToAnotherTab = connection.signal.aborted && !holdsTheStream();
      if (!gaveWayToAnotherTab) {
        onTrouble("The connection is lost, so this table may be out of date. Trying again…");
      }
    } finally {
      clearTimeout(silence);
      connection.abort();
    }
    await pause(holdsTheStream() ? reconnectDelay() : POLL_MS);
  }
}
