// A mark's better move on the board, and how the game could have gone on from it.

import { ask, isFinal } from "../client.js";
import { byId, element, fill, notice, soft } from "../dom.js";
import { plural, t } from "../translation.js";
import { action, backButton, showingErrors, untilPanelCloses } from "./controls.js";
import { betterMove, playedMove, reasons } from "./review-words.js";
import { stepButton } from "./stepping.js";
import { keepTried } from "./try.js";
import {
  asSent,
  BOTS_REPLY,
  isPlayersPage,
  refBefore,
  seatPath,
  show,
  shown,
  view,
} from "./view.js";

/** @import { Mark } from "../api.js" */
/** @import { TriedStep } from "./view.js" */

/** How many of the line's steps are asked for. Each tap counts, also before the last is shown. */
let wanted = 1;

/**
 * @param {Mark} mark
 * @returns {TriedStep[]}
 */
const stepsOf = ({ better, line }) =>
  [better, ...line].map((text, index) => ({ text, by_a_bot: true, own: index === 0 }));

/**
 * Not where it rests on cards that were dealt afresh, or on what a hole has left unknown.
 * @param {Mark} mark
 */
async function canBeTried(mark) {
  const { secret, hidden_hands: hiddenHands } = shown().outline;
  if (secret || hiddenHands) return false;
  const body = { line: view.branch, at: refBefore(mark.step), tried: asSent(stepsOf(mark)) };
  try {
    await ask(seatPath("position"), { body });
    return true;
  } catch (error) {
    if (isFinal(error)) return false;
    throw error;
  }
}

/**
 * @param {Mark} mark
 * @param {number} count Of the line's steps. With none, the drawing of its end is shown.
 */
function showSteps(mark, count) {
  wanted = count;
  const tried = stepsOf(mark).slice(0, count);
  // Beneath a drawing lies the marked step, where every other tab then begins.
  return show({ mode: "review", at: count > 0 ? refBefore(mark.step) : mark.step, tried, mark });
}

/** @param {Mark} mark */
export async function openBetterLine(mark) {
  const left = untilPanelCloses();
  const count = (await canBeTried(mark)) ? 1 : 0;
  if (!left.aborted) await showSteps(mark, count);
}

/** @param {Mark} mark */
function tryButton(mark, label = t("Try it")) {
  const tried = stepsOf(mark).slice(0, 1);
  const tryIt = () =>
    show({ mode: "try", at: refBefore(mark.step), tried }, isPlayersPage ? BOTS_REPLY : {});
  return action(label, tryIt, "wordy");
}

/** @param {Mark} mark */
function drawSteps(mark) {
  const length = stepsOf(mark).length;
  /** @param {number} steps */
  const goTo = (steps) => showSteps(mark, Math.max(1, Math.min(steps, length)));
  const count = t("{number} of {count}:", { number: view.tried.length, count: length });
  const place = element("span", { className: "soft" }, `${count} `);
  fill(byId("caption"), element("p", { className: "two-lines" }, place, shown().stage.words));
  const keep = async () => {
    await goTo(length);
    if (view.mark === mark) await keepTried();
  };
  return [
    stepButton("‹", t("Previous step"), () => goTo(wanted - 1)),
    stepButton("›", t("Next step"), () => goTo(wanted + 1)),
    stepButton("›|", t("End"), () => goTo(length)),
    isPlayersPage ? tryButton(mark) : action(t("Keep…"), keep, "wordy"),
  ];
}

/** @param {Mark} mark */
function drawEnd(mark) {
  const { secret, hidden_hands: hiddenHands } = shown().outline;
  byId("board").innerHTML = mark.drawing; // Drawn, and escaped, by the server.
  for (const id of ["turn", "detail"]) fill(byId(id));
  const later = mark.line.length;
  const caption = soft(
    later > 0
      ? plural(
          "One way that it could stand {count} step after the better move.",
          "One way that it could stand {count} steps after the better move.",
          { count: later },
        )
      : t("The table after the better move."),
    hiddenHands && later > 0
      ? [" ", t("Cards that {player} had not seen are guessed.", { player: mark.player })]
      : null,
  );
  fill(byId("caption"), caption);
  return secret ? null : tryButton(mark, t("Try the better move"));
}

/** @param {Mark} mark */
export function drawBetterLine(mark) {
  fill(byId("notices"), notice("review", playedMove(mark), betterMove(mark), reasons(mark)));
  const back = backButton(t("Back"), () =>
    showingErrors(() => show({ mode: "review", at: mark.step, tried: [] })),
  );
  const tools = view.tried.length > 0 ? drawSteps(mark) : drawEnd(mark);
  const properties = { className: "row steering", "data-tap-group": "better line" };
  fill(byId("tools"), element("div", properties, back, tools));
}
