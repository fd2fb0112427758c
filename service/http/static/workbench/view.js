// What the workbench shows of its game, and the one request that fetches it.

import { setAddress } from "../address.js";
import { ask, gamePath, hasCode } from "../client.js";
import { byId, notice, showMessage } from "../dom.js";
import { addressParameters, seatTokenOfPage } from "../tokens.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";

/** @import { Finding, Mark, Outline, Stage, TriedInWords, TriedLine } from "../api.js" */
/** @import { Child } from "../dom.js" */

/** @typedef {"table" | "game" | "record" | "set" | "move" | "rule" | "try" | "review"} Mode */

/**
 * `own` unless the server played it on. The words come with the server's answer.
 * @typedef {TriedLine & Partial<TriedInWords> & { own: boolean }} TriedStep
 */

/**
 * @typedef {object} View
 * @property {Mode} mode
 * @property {string} branch
 * @property {string} at A step's ref, "start" or "end".
 * @property {string} about The ref of the line that Rule was opened for, if it is no step.
 * @property {string} seat Whose view of a running game: a player, NO_SEAT or EVERY_CARD.
 * @property {TriedStep[]} tried The moves that are tried instead of the next step.
 * @property {Mark | null} mark Its better line is shown in Review, until the view changes.
 * @property {Child} news Shown above the board until the view changes.
 */

/**
 * @typedef {object} PlayingOn
 * @property {"luck" | "carry" | "adapt" | "bots" | "replies"} [onward]
 * @property {string} [policy]
 * @property {AbortSignal} [signal] Stops the request, and the view stays as it is.
 */

export const NO_SEAT = "";
export const EVERY_CARD = "*";
export const CHANGED_ELSEWHERE = t("The game was changed elsewhere. This is how it now stands.");

/** @type {Mode[]} A reload comes back to these. */
const MODES_IN_THE_ADDRESS = ["record", "set", "rule", "review"];

/** @type {PlayingOn} The other players' moves, until this seat can move again. */
export const BOTS_REPLY = { onward: "replies", policy: "planner" };

const [, idInPath] = /^\/games\/([^/]+)/.exec(location.pathname) ?? [];
/** A player's review has the game in its path. It shows that seat's view, and changes nothing. */
export const isPlayersPage = idInPath !== undefined;
export const gameId = isPlayersPage
  ? decodeURIComponent(idInPath)
  : (addressParameters().get("game") ?? "");
/** The number of the call that was tapped to come here. */
export const tappedCall = Number(addressParameters().get("claim"));
export const seatsToken = isPlayersPage ? seatTokenOfPage(gameId) : null;

/** @type {Readonly<View>} Only `show` replaces it. */
export let view = {
  mode: "table",
  branch: "main",
  at: "end",
  about: "",
  seat: NO_SEAT,
  tried: [],
  mark: null,
  news: null,
};

/** @type {{ outline: Outline, stage: Stage } | null} */
let answer = null;
let requestsMade = 0;
let latestRequest = Promise.resolve();
let draw = () => {};

/** What the server has answered for the view. */
export function shown() {
  if (!answer) throw new Error(t("The game is not open yet."));
  return answer;
}

/** @param {() => void} drawPage */
export function onRedraw(drawPage) {
  draw = drawPage;
}

/** Draws the view again, which closes any panel. */
export const redraw = () => draw();

/**
 * The path of one of the game's routes, as a seat sees it.
 * @param {string} route
 * @param {Record<string, string>} [parameters]
 */
export function seatPath(route, parameters = {}, seat = view.seat) {
  const query = new URLSearchParams(parameters);
  if (seat === EVERY_CARD) query.set("reveal", "true");
  else if (seat !== NO_SEAT) query.set("seat", seat);
  return `${gamePath(gameId)}/${route}?${query}`;
}

/**
 * The path of a route that knows no seat's view.
 * @param {string} route
 * @param {Record<string, string>} [parameters]
 */
export function publicPath(route, parameters = {}) {
  return seatPath(route, parameters, view.seat === EVERY_CARD ? EVERY_CARD : NO_SEAT);
}

/**
 * @param {TriedStep[]} tried
 * @returns {TriedLine[]}
 */
export const asSent = (tried) => tried.map(({ text, by_a_bot }) => ({ text, by_a_bot }));

/**
 * Changes the view and draws it. Nothing changes unless the server can show it.
 * @param {Partial<View>} changes
 * @param {PlayingOn} [playingOn]
 */
export function show(changes, playingOn = {}) {
  latestRequest = fetchAndDraw(changes, playingOn);
  return latestRequest;
}

/**
 * As `show`, and fetches the outline again too.
 * @param {Partial<View>} [changes]
 */
export const reload = (changes = {}) => show({ branch: view.branch, ...changes });

/** Whether a real table's record was changed elsewhere since it was drawn. */
export async function hasMovedOn() {
  await viewSettled();
  const drawn = answer;
  if (!drawn || drawn.outline.hosted) return false;
  /** @type {{ receipt: string }} */
  const { receipt } = await ask(gamePath(gameId));
  // What was drawn meanwhile may be newer than this answer.
  return drawn === answer && receipt !== drawn.outline.receipt;
}

/** On a slow network, a tap that starts from the position must wait for the tap before it. */
export const viewSettled = () => Promise.allSettled([latestRequest]);

/**
 * @param {Partial<View>} changes
 * @param {PlayingOn} playingOn
 * @returns {Promise<void>}
 */
async function fetchAndDraw(changes, playingOn) {
  const next = { ...view, news: null, about: "", mark: null, ...changes };
  const { signal, ...how } = playingOn;
  requestsMade += 1;
  const thisRequest = requestsMade;
  const body = {
    line: next.branch,
    at: next.at,
    tried: asSent(next.tried),
    outline: !answer || "branch" in changes || "seat" in changes,
    ...how,
  };
  /** @type {Stage} */
  let stage;
  try {
    stage = await ask(seatPath("position", {}, next.seat), { body, signal });
  } catch (error) {
    if (signal?.aborted) return;
    if (!hasCode(error, "not-found") || (next.at === "end" && next.branch === "main")) throw error;
    if (thisRequest !== requestsMade) return;
    // The step was undone or the branch deleted, in another tab or since the link was made.
    const problem = messageOf(error).replace(/\.$/, "");
    const news = notice("", t("{problem:capital}. This is the end of the game.", { problem }));
    return show({ ...changes, branch: "main", at: "end", about: "", tried: [], news });
  }
  if (thisRequest !== requestsMade) return;

  const outline = stage.outline ?? shown().outline;
  if (stage.line !== next.branch || stage.receipt !== outline.receipt) {
    // The step lies in another line of play, or the game has moved on: fetch its outline.
    if (stage.line !== next.branch || outline.hosted) {
      return show({ ...changes, branch: stage.line }, playingOn);
    }
    // After an edit, the moves that are tried might follow another step.
    return reload({ ...changes, tried: [], news: notice("", CHANGED_ELSEWHERE) });
  }
  const tried = (stage.tried ?? []).map((step, index) => ({
    ...step,
    own: next.tried[index]?.own ?? false,
  }));
  view = { ...next, tried };
  answer = { outline, stage };
  const address = new URLSearchParams({ game: gameId, line: view.branch, at: refAfter(stage.at) });
  if (isPlayersPage) address.delete("game");
  if (view.about) address.set("at", view.about);
  if (MODES_IN_THE_ADDRESS.includes(view.mode)) address.set("mode", view.mode);
  setAddress(`#${address}`);
  showMessage(byId("trouble"), null);
  redraw();
}

/**
 * The ref of the position after so many steps.
 * @param {number} count
 */
export const refAfter = (count) => shown().outline.steps[count - 1]?.ref ?? "start";

/**
 * The ref of the position before a step.
 * @param {string} ref
 */
export function refBefore(ref) {
  return refAfter(shown().outline.steps.findIndex((step) => step.ref === ref));
}

/** The step that led to the position that is shown. Null at the start. */
export function currentStep() {
  const { outline, stage } = shown();
  return stage.at > 0 ? outline.steps[stage.at - 1] : null;
}

/**
 * Where a finding is shown. One on a declaration is shown with the step, skip or round above it.
 * @param {Finding} finding
 */
export function refOfFinding(finding) {
  for (const step of shown().outline.steps) {
    const declaresIt = step.declarations.some(
      ({ ref }) => ref === finding.ref || ref.startsWith(`${finding.ref}.`),
    );
    if (declaresIt && step.signs.includes("finding")) return step.ref;
  }
  return finding.step ?? "start";
}
