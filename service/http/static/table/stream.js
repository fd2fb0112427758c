// Follows a game. A browser has six connections to a server, so only the tab that was used last
// holds a stream open, and the others ask every two seconds.

import { gamePath, hasStatus, isFinal, newKey, request, splitStream } from "../client.js";
import { inBrowser } from "../storage.js";

/** @import { TableView } from "../api.js" */
/** @import { TokenSource } from "../tokens.js" */

/** @typedef {"current" | "woken" | "lost"} Contact The table may be stale unless it is current. */

const SILENCE_MS = 25_000; // Two pings were missed.
const POLL_MS = 2000;
const STREAMING_TAB = "streaming";
const DATA_FIELD = "data: ";

const thisTab = newKey();
const holdsTheStream = () => inBrowser.get(STREAMING_TAB) === thisTab;
const takeTheStream = () => inBrowser.set(STREAMING_TAB, thisTab);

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
 * A sleeping phone's connection may be dead without its page being told.
 * @param {() => void} onWake
 */
function whenWoken(onWake) {
  document.addEventListener("visibilitychange", () => {
    if (document.visibilityState === "visible") onWake();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) onWake();
  });
  addEventListener("online", onWake);
}

/**
 * Ends only by throwing, once the server refuses for good.
 * @param {string} gameId
 * @param {TokenSource} token
 * @param {(view: TableView) => Promise<void>} onView
 * @param {(contact: Contact) => void} onContact
 */
export async function follow(gameId, token, onView, onContact) {
  let connection = new AbortController();
  let version = 0;
  let wasWoken = false;
  let endPause = () => {};
  const abortAfterSilence = () => setTimeout(() => connection.abort(), SILENCE_MS);
  const noteCurrent = () => {
    if (!wasWoken) onContact("current"); // Or else it was sent before the sleep.
  };

  addEventListener("focus", takeTheStream);
  addEventListener("pointerdown", takeTheStream);
  addEventListener("storage", ({ key }) => {
    if (key === STREAMING_TAB) connection.abort();
  });
  whenWoken(() => {
    wasWoken = true;
    onContact("woken");
    connection.abort();
    endPause();
  });
  takeTheStream();

  while (true) {
    connection = new AbortController();
    wasWoken = false;
    let silence = abortAfterSilence();
    try {
      const once = !holdsTheStream();
      // EventSource cannot send a token except in the address, where logs would keep it.
      const path = `${gamePath(gameId)}/stream?boards=true&once=${once}`;
      const headers = { "Last-Event-ID": String(version) };
      const response = await request(token(), path, { headers, signal: connection.signal });
      for await (const event of splitStream(response, "\n\n")) {
        clearTimeout(silence);
        silence = abortAfterSilence();
        const view = viewIn(event);
        if (!view) continue;
        version = view.version;
        await onView(view);
        noteCurrent();
      }
      if (once) noteCurrent(); // It has no view if nothing is new.
    } catch (error) {
      if (hasStatus(error, 409)) location.reload(); // The store was put back to a backup.
      if (isFinal(error)) throw error;
      const gaveWayToAnotherTab = connection.signal.aborted && !holdsTheStream();
      if (!gaveWayToAnotherTab && !wasWoken) onContact("lost");
    } finally {
      clearTimeout(silence);
      connection.abort();
    }
    if (wasWoken) continue;
    await new Promise((done) => {
      endPause = () => done(null);
      setTimeout(done, holdsTheStream() ? reconnectDelay() : POLL_MS);
    });
  }
}
