// Where the official stands in a game, and the one request that draws it.

import { ask, gamePath, keep } from "../client.js";
import { $, button, element, fill, notice, soft, tell } from "../dom.js";
import { MovePicker } from "../picker.js";

export const bench = {
  id: "",
  mode: "table",
  line: "main",
  at: "end",
  seat: "", // whose view of a running game; "*" for every card
  pending: [], // lines of a real table that are not kept yet
  tried: [], // moves in the place of the next step
  news: [], // what is said above the board until the next change
  /** @type {any} */ outline: null,
  /** @type {any} */ stage: null,
  redraw: () => {},
  onChoice: (_move) => {},
};

export const picker = new MovePicker($("moves"), $("board"), (move) => bench.onChoice(move));

export function path(route, query = {}, seat = bench.seat) {
  const view = seat === "*" ? { reveal: "true" } : seat ? { seat } : {};
  return `${gamePath(bench.id)}/${route}?${new URLSearchParams({ ...view, ...query })}`;
}

// For routes that know no seat's view.
export const openPath = (route, query = {}) => path(route, query, bench.seat === "*" ? "*" : "");
export const sent = (tried) => tried.map(({ text, by_a_bot }) => ({ text, by_a_bot }));

let latest = 0;
let looking = Promise.resolve();

// Nothing changes unless the server can show it.
export function look(changes = {}, more = {}) {
  looking = fetchAndDraw(changes, more);
  return looking;
}

// On a slow network, a tap that starts from the position must wait for the tap before it.
export const arrived = () => Promise.allSettled([looking]);

async function fetchAndDraw(changes, more) {
  const next = { ...bench, news: [], ...changes };
  const number = ++latest;
  const outline = !bench.outline || ["line", "seat", "pending"].some((name) => name in changes);
  const body = { line: next.line, at: next.at, pending: next.pending.map(({ text }) => text), tried: sent(next.tried), outline, ...more };
  const stage = await ask(path("position", {}, next.seat), { body });
  if (number !== latest) return;
  const elsewhere = stage.line !== next.line || (!outline && stage.version !== bench.outline.version);
  if (elsewhere) return look({ ...changes, line: stage.line }, more);
  // Lines that the server has added are not the user's own.
  const tried = (stage.tried ?? []).map((step, n) => ({ ...step, own: next.tried[n]?.own ?? false }));
  Object.assign(bench, next, { stage, tried, outline: stage.outline ?? bench.outline });
  keep(`pending ${bench.id}`, bench.pending.length ? bench.pending : null);
  const place = { game: bench.id, line: bench.line, at: refAt(stage.at) };
  history.replaceState(null, "", `#${new URLSearchParams(place)}`);
  tell($("trouble"), null);
  bench.redraw();
}

export const reload = (changes = {}) => look({ line: bench.line, ...changes });
export const refAt = (at) => bench.outline.steps[at - 1]?.ref ?? "start";
// A finding on a declaration is shown with the step, skip or round that it stands below.
export function shownAt({ ref, step }) {
  const has = ({ declarations }) => declarations.some((seen) => seen.ref === ref || seen.ref.startsWith(`${ref}.`));
  return bench.outline.steps.find((own) => own.signs.includes("finding") && has(own))?.ref ?? step ?? "start";
}
export const refBefore = (ref) => refAt(bench.outline.steps.findIndex((step) => step.ref === ref));

export const guarded = (work) => async () => {
  try {
    await work();
  } catch (error) {
    tell($("trouble"), error.message);
  }
};

export const action = (label, work, className = "") => button(label, guarded(work), className);
export const item = (label, note, work) => action([label, note && element("small", {}, note)], work, "item");

// "Cannot tell" is never green.
export const answerNotice = ({ answer, message, also_open: others }) => notice(answer === "right" ? "good" : "", message, others && soft(others));

export function showPanel(title, ...parts) {
  fill($("panel"), title && element("h2", {}, title), parts);
  document.body.classList.add("panelled");
  $("panel").scrollTop = 0;
}

export const back = (label = "Back") => button(label, () => bench.redraw());
