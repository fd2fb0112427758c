// The graph of winning chances: in the Review tab, and as a strip beside the board.

import { byId, element } from "../dom.js";
import { stepGraph } from "../graph.js";
import { inContext, t } from "../translation.js";
import { backButton, isBoardInView, showingErrors } from "./controls.js";
import { reviewing } from "./review-state.js";
import { GRADES, markHeadline } from "./review-words.js";
import { goTo } from "./stepping.js";
import { show, shown, view } from "./view.js";

/** @import { Reviewing } from "./review-state.js" */

const MOST_SIGNS = 12; // More would cover each other, and the curves, on a phone.

export const panelGraph = element("div");
const strip = byId("chances");

const drawInPanel = stepGraph(panelGraph, (at) => showingErrors(() => pick(at)));
const drawInStrip = stepGraph(strip, (at) => showingErrors(() => pick(at)));

let hasLeftForTheBoard = false;

/** On a phone the board takes the review's place, and Back then leads to the review again. */
export function modeWithBoard() {
  if (isBoardInView()) return view.mode;
  hasLeftForTheBoard = true;
  return "table";
}

export function drawWayBack() {
  if (view.mode !== "table" || !reviewing) hasLeftForTheBoard = false;
  if (!hasLeftForTheBoard) return;
  const back = backButton(t("Back"), () => showingErrors(() => show({ mode: "review" })));
  byId("tools").firstElementChild?.prepend(back);
}

/** @param {number} at */
async function pick(at) {
  const hadFocus = panelGraph.contains(document.activeElement);
  drawGraphs(at); // The next key goes on from here, also before the server has answered.
  try {
    await goTo(at, modeWithBoard());
  } catch (error) {
    drawGraphs();
    throw error;
  }
  if (!hadFocus) return;
  const slider = (view.mode === "review" ? panelGraph : strip).querySelector("[tabindex]");
  if (slider instanceof HTMLElement || slider instanceof SVGElement) {
    slider.focus({ preventScroll: true });
  }
}

/**
 * @param {Reviewing} review
 * @param {string[]} refs
 */
function signsOf({ marks, result }, refs) {
  const { players } = shown().outline;
  const turns = (result?.turning_points ?? []).map(({ step, change, words }, index) => {
    const swings = players.map((name) => Math.abs(change[name]));
    const seat = swings.indexOf(Math.max(...swings));
    return { at: refs.indexOf(step), seat, text: String(index + 1), label: words };
  });
  const worstFirst = [...marks].sort((a, b) => b.win_loss - a.win_loss);
  const graded = worstFirst.map((mark) => ({
    at: refs.indexOf(mark.step),
    seat: players.indexOf(mark.player),
    text: GRADES[mark.grade].sign,
    label: markHeadline(mark),
  }));
  return [...turns, ...graded].filter(({ at, text }) => at >= 0 && text).slice(0, MOST_SIGNS);
}

export function drawGraphs(current = shown().stage.at) {
  strip.hidden = view.mode !== "table" || !reviewing?.chances?.length;
  if (!reviewing) return;
  const { players, letters, steps } = shown().outline;
  const wins = new Map(reviewing.chances?.map(({ step, win }) => [step, win]));
  const axis = [{ ref: "start", round: 0 }, ...steps].map(({ ref, round }) => {
    const win = wins.get(ref);
    return { ref, round, values: win ? players.map((name) => win[name]) : null };
  });
  const draw = strip.hidden ? drawInPanel : drawInStrip;
  const refs = axis.map(({ ref }) => ref);
  draw({
    kind: "chances",
    players: players.map((name, seat) => ({ name, letter: letters[seat] })),
    // The graph reads a ref aloud, and "start" is a word.
    steps: [{ ...axis[0], ref: t(inContext("of a game", "start")) }, ...axis.slice(1)],
    current,
    signs: strip.hidden ? signsOf(reviewing, refs) : [],
  });
}
