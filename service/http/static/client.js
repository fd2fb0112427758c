// Tokens, and requests that survive a bad connection.

import { element } from "./dom.js";

const PATIENCE_MS = 10_000;

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));
export const gamePath = (id) => `/v1/games/${encodeURIComponent(id)}`;
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const kept = (name) => JSON.parse(localStorage.getItem(name) ?? "null");
export const keep = (name, value) =>
  value === null ? localStorage.removeItem(name) : localStorage.setItem(name, JSON.stringify(value));

// All tabs of a browser are signed in together, and signed out together.
export const officialsToken = () => localStorage.getItem("official");
export const signIn = (token) => localStorage.setItem("official", token);

export function signOut() {
  for (const name of Object.keys(localStorage)) if (/^(official|links )/.test(name)) localStorage.removeItem(name);
  location.replace("/"); // which also ends whatever is still being sent
}

export function followSignOut() {
  const token = officialsToken();
  const check = () => token && officialsToken() !== token && location.replace("/");
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, check);
}

// `tablelog open` hands the token over in the address.
export function takeTokenFromAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  if (!address.has("token")) return;
  signIn(address.get("token"));
  address.delete("token");
  history.replaceState(null, "", `#${address}`);
}

export class Refusal extends Error {
  constructor(status, problem) {
    super(problem.detail);
    this.status = status;
    this.problem = problem;
    // An answer with no code is a proxy's, which may be different in a moment.
    this.final = "code" in problem && status < 500 && status !== 429 && status !== 408;
  }
}

/** @param {{ method?: string, body?: object, file?: Blob, headers?: object, signal?: AbortSignal }} [options] */
export async function request(token, path, options = {}) {
  const { method, body, file, headers, signal } = options;
  if (!/^[ -~]+$/.test(token ?? "")) {
    throw new Refusal(401, { code: "unauthorised", detail: "This page needs its token. Open the whole link that you were given, or sign in." });
  }
  const response = await fetch(path, {
    method: method ?? (body || file ? "POST" : "GET"),
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
    body: file ?? (body && JSON.stringify(body)),
    signal,
  }).catch(() => {
    throw new Refusal(0, { detail: "The server does not answer." });
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  throw new Refusal(response.status, problem?.code ? problem : { detail: "The server cannot be reached." });
}

async function patiently(token, path, options, ms) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), ms);
  try {
    return await (await request(token, path, { ...options, signal: stop.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}

export const ask = (path, options = {}) => patiently(officialsToken(), path, options, 12 * PATIENCE_MS);

// Sent until it is answered. Its key makes it act once, however often it arrives.
export async function deliver(token, path, body, onWait, key = newKey()) {
  for (;;) {
    try {
      return await patiently(token(), path, { body, headers: { "Idempotency-Key": key } }, PATIENCE_MS);
    } catch (error) {
      if (error.final) throw error;
      onWait("The server does not answer, so this is not confirmed yet. Still trying…");
      await pause(1000);
    }
  }
}

export async function* pieces(response, separator) {
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  for (let text = "", read = await reader.read(); !read.done; read = await reader.read()) {
    const whole = (text + decoder.decode(read.value, { stream: true })).split(separator);
    text = whole.pop();
    yield* whole;
  }
}

export async function download(token, path, name) {
  const href = URL.createObjectURL(await (await request(token, path)).blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A seat's link brings its token. Without one, the page is an official's.
export function tokenOfPage(id) {
  if (/^#[0-9a-f]{40}$/.test(location.hash)) sessionStorage.setItem(`seat ${id}`, location.hash.slice(1));
  const own = sessionStorage.getItem(`seat ${id}`);
  if (!own) followSignOut();
  return () => own ?? officialsToken();
}
