// A player makes another move in the place of one of their own, and plays on against bots.

import { bold, byId, element, fill, folded, notice, row, serverHtml, soft } from "../dom.js";
import { t } from "../translation.js";
import { refInWords } from "../words.js";
import { pointsOf, scoringInFull } from "../table/scorings.js";
import { action, picker } from "../workbench/controls.js";
import { askForOdds } from "../workbench/odds.js";
import { triedList } from "../workbench/sentences.js";
import { triedAt } from "../workbench/tried-line.js";
import { ownMove, playOn } from "../workbench/try.js";
import {
  BOTS_REPLY,
  redraw,
  refBefore,
  show,
  shown,
  view,
  viewSettled,
} from "../workbench/view.js";

/** @import { Step } from "../api.js" */

const ownSteps = () => shown().outline.steps.filter((step) => step.player === view.seat);

/** @param {Step} step */
function tryInPlaceOf({ ref }) {
  const at = refBefore(ref);
  return show({ mode: "try", at, tried: triedAt(at) });
}

/** In the place of the player's last move up to the step that is shown, or else of their first. */
export async function openOwnTry() {
  await viewSettled();
  if (view.mode === "try") return redraw();
  if (view.mark && view.tried.length > 0) {
    return show({ mode: "try", tried: view.tried.slice(0, 1) }, BOTS_REPLY);
  }
  const { outline, stage } = shown();
  const soFar = outline.steps.slice(0, stage.at).filter((step) => step.player === view.seat);
  const step = soFar.pop() ?? ownSteps()[0];
  if (!step) throw new Error(t("You made no move in this game, so there is none to try again."));
  return tryInPlaceOf(step);
}

const lastOwnIndex = () => view.tried.map((step) => step.own).lastIndexOf(true);

/** The last move of each bot. */
function latestReplies() {
  const replies = view.tried.slice(lastOwnIndex() + 1).filter((step) => step.player);
  return soft(replies.slice(1 - shown().outline.players.length).map((step) => `${step.words} `));
}

function triedNotices() {
  const { carried, finished, result, scorings = [] } = shown().stage;
  return [
    carried?.stopped ? notice("", carried.stopped.reason) : null,
    finished && result ? serverHtml(result, "notice good") : latestReplies(),
    scorings.map((each) => folded(`${each.title}: ${pointsOf(each)}`, scoringInFull(each))),
    triedList(view.tried),
  ];
}

/** Before the first try, the player can go to another of their moves. */
function toolsBeforeTrying() {
  const own = ownSteps();
  const index = own.indexOf(shown().outline.steps[shown().stage.at]);
  const [earlier, later] = [own[index - 1], own[index + 1]];
  return [
    earlier ? action(t("‹ Earlier move"), () => tryInPlaceOf(earlier)) : null,
    later ? action(t("Later move ›"), () => tryInPlaceOf(later)) : null,
  ];
}

function toolsWhileTrying() {
  const undo = action(t("Undo"), () =>
    show({ tried: view.tried.slice(0, Math.max(0, lastOwnIndex())) }),
  );
  const again = action(t("Start again"), () => show({ tried: [] }));
  if (shown().stage.finished) return [undo, again];
  const finish = () => playOn({ ...BOTS_REPLY, onward: "bots" });
  return [undo, again, action(t("Odds"), () => askForOdds()), action(t("Let bots finish"), finish)];
}

function caption() {
  const { stage, outline } = shown();
  const original = outline.steps[stage.at];
  if (!original) return null;
  const where = refInWords(original.ref);
  if (view.tried.length > 0) return soft(t("You play against bots, from {step}.", { step: where }));
  return soft(
    bold(t("Pick another move.")),
    " ",
    t("At {step}: {move}", { step: where, move: original.words }),
  );
}

/** As at the live table, where the hand that is played from lies above the board. */
function moveOwnHoldingsUp() {
  const board = byId("board");
  const seat = shown().outline.players.indexOf(view.seat);
  const holdings = board.querySelectorAll(".tl-player")[seat];
  board.prepend(element("div", { className: board.children[0].className }, holdings));
}

export function drawOwnTry() {
  if (!shown().stage.finished) moveOwnHoldingsUp();
  fill(byId("notices"), view.news, view.tried.length > 0 ? triedNotices() : null);
  picker.offer(shown().stage.moves, (move) => {
    const whenIdle = view.tried.length > 0 ? toolsWhileTrying : toolsBeforeTrying;
    const tools = picker.isPicking ? [] : whenIdle();
    if (move) {
      const tryIt = () => show({ tried: [...view.tried, ownMove(move.text)] }, BOTS_REPLY);
      tools.push(action(t("Try it"), tryIt, "primary"));
    }
    fill(byId("caption"), picker.isPicking ? null : caption());
    fill(byId("tools"), row(tools));
  });
}
