// What the pages share: requests that survive a bad connection, and building elements.

/** @type {(id: string) => any} The page decides which kind of element an id is. */
export const $ = (id) => document.getElementById(id);
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));
export const gamePath = (id) => `/v1/games/${encodeURIComponent(id)}`;

// Text only ever becomes text nodes, so a name cannot become markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

export function tell(id, text) {
  $(id).textContent = text ?? "";
  $(id).hidden = !text;
}

// A seat's link brings its token; an official's is kept for as long as the tab is open.
export const tokenFor = (id) => sessionStorage.getItem(`seat ${id}`) ?? sessionStorage.getItem("official");

export class Refusal extends Error {
  constructor(status, problem) {
    super(problem.rule ? `${problem.detail} (${problem.rule})` : problem.detail);
    this.status = status;
    this.final = status < 500 && status !== 429 && status !== 408;
  }
}

/** @param {{ body?: object, headers?: object, signal?: AbortSignal }} [options] */
export async function request(token, path, options = {}) {
  const { body, headers, signal } = options;
  if (!/^[ -~]+$/.test(token ?? "")) {
    throw new Refusal(401, { detail: "This page needs its token. Open the whole link that you were given." });
  }
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
    body: body && JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const unexplained = { detail: `The server answered ${response.status}.` };
  throw new Refusal(response.status, await response.json().catch(() => unexplained));
}

// Sent until it is answered. Its key makes it act once, however often it arrives.
export async function deliver(token, path, body, onWait) {
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  for (;;) {
    try {
      const signal = AbortSignal.timeout(10_000);
      return await (await request(token, path, { body, headers, signal })).json();
    } catch (error) {
      if (error.final) throw error;
      onWait();
      await pause(1000);
    }
  }
}

// EventSource cannot send a token except in the address, where logs would keep it.
export async function* events(token, path, after) {
  const stop = new AbortController();
  const giveUpLater = () => setTimeout(() => stop.abort(), 25_000); // two pings were missed
  let silence = giveUpLater();
  try {
    const response = await request(token, path, { headers: { "Last-Event-ID": after }, signal: stop.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = "", read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(silence);
      silence = giveUpLater();
      const blocks = (text + read.value).split("\n\n");
      text = blocks.pop();
      for (const block of blocks) {
        const data = block.split("\n").find((line) => line.startsWith("data: "));
        if (data) yield { isView: block.startsWith("event: view"), data: JSON.parse(data.slice(6)) };
      }
    }
  } finally {
    clearTimeout(silence);
    stop.abort();
  }
}

// Of an audit, or of a finished game's `result`.
export function officialResult({ official, places, outcomes }) {
  const placed = (scores, at) =>
    Object.keys(scores)
      .sort((a, b) => (at[a] ?? 0) - (at[b] ?? 0))
      .map((name) => `${at[name] ? `${at[name]}. ` : ""}${name} ${scores[name] ?? "unknown"}`)
      .join(", ");
  const weighted = outcomes.map((each) => `${Math.round(100 * each.weight)}% of ${placed(each.scores, each.places)}`);
  return weighted.join("; ") || placed(official, places) || "It is void, and counts for nothing.";
}

export async function download(token, path, name) {
  const href = URL.createObjectURL(await (await request(token, path)).blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
