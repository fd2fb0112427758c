// Asks for the standings again and again, while the page can be seen.

import { isFinal, request } from "../client.js";

/** @import { PublicStandings } from "../api.js" */

/**
 * @typedef {object} Follower
 * @property {() => string | null} token
 * @property {() => string} path
 * @property {() => boolean} isForMany A hall's screen does not slow down with the phones.
 * @property {(standings: PublicStandings) => void} onChange
 * @property {(time: Date) => void} onAnswer With the server's time, whether or not they changed.
 * @property {(error: unknown) => void} onFailure
 */

const POLL_MS = 3000;
const REFUSED_POLL_MS = 30_000;
const TIMEOUT_MS = 10_000;

/** @param {Follower} follower */
export function follow({ token, path, isForMany, onChange, onAnswer, onFailure }) {
  let tag = "";
  let timer = 0;
  /** @type {AbortController | null} Of the request in hand. */
  let asking = null;

  /**
   * Gives the pause before the next poll, which the server lengthens while very many ask.
   * @param {AbortSignal} signal
   */
  async function askOnce(signal) {
    /** @type {Record<string, string>} */
    const headers = tag ? { "If-None-Match": tag } : {};
    const response = await request(token(), path(), { headers, signal });
    if (response.status !== 304) {
      onChange(await response.json());
      tag = response.headers.get("ETag") ?? "";
    }
    onAnswer(new Date(response.headers.get("Date") ?? Date.now()));
    const asked = 1000 * Number(response.headers.get("X-Poll-Interval"));
    return asked && !isForMany() ? asked : POLL_MS;
  }

  async function poll() {
    clearTimeout(timer);
    asking?.abort(); // A phone that has slept may wait on a dead connection.
    asking = null;
    if (document.hidden) return;
    const own = new AbortController();
    asking = own;
    timer = setTimeout(() => own.abort(), TIMEOUT_MS);
    // Uneven after a failure, so that the phones do not all come back at once.
    let pause = POLL_MS * (0.5 + Math.random());
    try {
      pause = await askOnce(own.signal);
    } catch (error) {
      if (asking === own) onFailure(error);
      if (isFinal(error)) pause = REFUSED_POLL_MS;
    }
    if (asking !== own) return;
    clearTimeout(timer);
    timer = setTimeout(poll, pause);
  }

  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
  addEventListener("hashchange", poll);
  poll();
}
