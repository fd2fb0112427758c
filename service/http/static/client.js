// Requests that survive a bad connection.

import { officialsToken } from "./tokens.js";
import { pageLanguage, t } from "./translation.js";

/** @import { ProblemDocument } from "./api.js" */
/** @import { TokenSource } from "./tokens.js" */

/**
 * @typedef {object} RequestOptions
 * @property {string} [method] By default POST with a body or a file, and GET without.
 * @property {object} [body] Sent as JSON.
 * @property {Blob} [file]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

const ASK_TIMEOUT_MS = 120_000;
const DELIVER_TIMEOUT_MS = 10_000;
const RETRY_MS = 1000;

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {string} id */
export const gamePath = (id) => `/v1/games/${encodeURIComponent(id)}`;

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class RequestError extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {ProblemDocument} problem
   */
  constructor(status, problem) {
    super(problem.detail);
    this.status = status;
    this.problem = problem;
  }

  /** Whether sending the request again would get the same answer. */
  get isFinal() {
    // An answer with no code is a proxy's, which may be different in a moment.
    if (!this.problem.code) return false;
    return this.status < 500 && this.status !== 408 && this.status !== 429;
  }
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export const hasStatus = (error, status) =>
  error instanceof RequestError && error.status === status;

/**
 * @param {unknown} error
 * @param {string} code
 */
export const hasCode = (error, code) =>
  error instanceof RequestError && error.problem.code === code;

/** @param {unknown} error */
export const isFinal = (error) => error instanceof RequestError && error.isFinal;

/**
 * Throws a RequestError unless the server answers with success, or that nothing has changed.
 * @param {string | null} token
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function request(token, path, { method, body, file, headers, signal } = {}) {
  const fitsInAHeader = /^[ -~]+$/.test(token ?? "");
  if (!fitsInAHeader) {
    throw new RequestError(401, {
      code: "unauthorised",
      detail: t("This page needs its token. Open the whole link that you were given, or sign in."),
    });
  }
  const content = body ? JSON.stringify(body) : file;
  const response = await fetch(path, {
    method: method ?? (content ? "POST" : "GET"),
    headers: {
      Authorization: `Bearer ${token}`,
      "Accept-Language": pageLanguage,
      "Content-Type": "application/json",
      ...headers,
    },
    body: content,
    signal,
  }).catch(() => {
    throw new RequestError(0, { detail: t("The server does not answer.") });
  });
  if (response.ok || response.status === 304) return response;
  /** @type {ProblemDocument | null} */
  const problem = await response.json().catch(() => null);
  if (problem?.code) throw new RequestError(response.status, problem);
  throw new RequestError(response.status, { detail: t("The server cannot be reached.") });
}

/**
 * @template T
 * @param {string | null} token
 * @param {string} path
 * @param {RequestOptions} options
 * @param {number} timeoutMs
 * @returns {Promise<T>}
 */
async function requestJson(token, path, options, timeoutMs) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeoutMs);
  try {
    const response = await request(token, path, { ...options, signal: stop.signal });
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** @type {TokenSource} */
export let pagesToken = officialsToken;

/** @param {TokenSource} token For every `ask` of a page that is not an official's. */
export function askWith(token) {
  pagesToken = token;
}

/**
 * One request, with the page's token. With a signal it has no time limit, since the user can stop it.
 * @template T
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<T>}
 */
export async function ask(path, options = {}) {
  if (options.signal) return (await request(pagesToken(), path, options)).json();
  return requestJson(pagesToken(), path, options, ASK_TIMEOUT_MS);
}

/**
 * Sends a change until it is answered. Its key makes it act once, however often it arrives.
 * @template T
 * @param {TokenSource} token
 * @param {string} path
 * @param {{ body: object, key: string }} change
 * @param {(text: string) => void} onWait
 * @param {(error: unknown) => boolean} [givesUpOn]
 * @returns {Promise<T>}
 */
export async function deliver(token, path, { body, key }, onWait, givesUpOn = isFinal) {
  const options = { body, headers: { "Idempotency-Key": key } };
  while (true) {
    try {
      return await requestJson(token(), path, options, DELIVER_TIMEOUT_MS);
    } catch (error) {
      if (givesUpOn(error)) throw error;
      onWait(t("The server does not answer, so this is not confirmed yet. Still trying…"));
      await pause(RETRY_MS);
    }
  }
}

/**
 * The text of a streamed answer, cut at each separator as it arrives.
 * @param {Response} response
 * @param {string} separator
 */
export async function* splitStream(response, separator) {
  if (!response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (true) {
    const { done, value } = await reader.read();
    if (done) return;
    const pieces = (unfinished + decoder.decode(value, { stream: true })).split(separator);
    unfinished = pieces.pop() ?? "";
    yield* pieces;
  }
}
