// Trying another move, playing on from it, and keeping the result as a branch.

import { changeOnce } from "../changes.js";
import { ask } from "../client.js";
import { byId, fill, folded, list, notice, row, serverHtml, soft } from "../dom.js";
import { checkbox, form, input } from "../fields.js";
import { counted } from "../words.js";
import { ALL_BOTS } from "./bots.js";
import { allBranches, asBranchName, branchPath, isAtEndOfBranch } from "./branches.js";
import { action, backButton, menuItem, picker, showPanel, untilPanelCloses } from "./controls.js";
import { askForOdds } from "./odds.js";
import { ASSIGN_RESULT } from "./remedies.js";
import { openRulingForm } from "./ruling-form.js";
import { asSent, redraw, refBefore, seatPath, show, shown, view } from "./view.js";

/** @import { Alternative, Carried } from "../api.js" */
/** @import { FormValues } from "../fields.js" */
/** @import { PlayingOn, TriedStep, View } from "./view.js" */

/**
 * @param {string} text
 * @returns {TriedStep}
 */
export const ownMove = (text) => ({ text, by_a_bot: false, own: true });

/**
 * @param {PlayingOn} how
 * @param {Partial<View>} [changes]
 */
export async function playOn(how, changes = {}) {
  showPanel("Playing on…", soft("Bots can take some seconds."), backButton("Stop"));
  try {
    await show(changes, { ...how, signal: untilPanelCloses() });
  } catch (error) {
    redraw();
    throw error;
  }
}

/** @param {Alternative} alternative */
function describeEnding({ result, carried: { steps, of, stopped } }) {
  if (result) return `The original moves then end ${result}.`;
  if (stopped) return `${steps} of the ${of} later steps still fit, up to ${stopped.step}.`;
  return `${steps} of the ${of} later steps still fit.`;
}

/** @param {string} ref */
export async function offerLegalMoves(ref) {
  const left = untilPanelCloses();
  /** @type {{ alternatives: Alternative[] }} */
  const { alternatives } = await ask(seatPath("alternatives", { step: ref }));
  if (left.aborted) return;
  const items = alternatives.map((move) =>
    menuItem(move.words, describeEnding(move), () =>
      playOn({ onward: "carry" }, { mode: "try", at: refBefore(ref), tried: [ownMove(move.text)] }),
    ),
  );
  const step = shown().outline.steps.find((each) => each.ref === ref);
  showPanel(
    "Legal moves instead",
    step ? soft(`In place of: ${step.words}`) : null,
    items.length > 0 ? items : soft("Nobody had a legal move here."),
    backButton(),
  );
}

/** @param {Carried} carried */
function carriedNotice({ steps, of, stopped, dropped, by_bots: botMoves }) {
  const sentences = [];
  if (of > 0) sentences.push(`${steps} of ${counted(of, "later step")} carried.`);
  if (dropped.length > 0) sentences.push(`${dropped.length} no longer possible.`);
  if (botMoves > 0) sentences.push(`${counted(botMoves, "move")} by a bot.`);
  if (stopped) sentences.push(`It stops at ${stopped.step}.`, stopped.reason);
  return notice(stopped ? "" : "ruling", sentences.join(" "));
}

function triedNotices() {
  const { stage } = shown();
  const notices = [];
  if (stage.carried) notices.push(carriedNotice(stage.carried));
  if (view.tried.length > 0) {
    if (stage.finished && stage.result) notices.push(serverHtml(stage.result, "notice good"));
    const items = view.tried.map((step) => (step.by_a_bot ? `${step.words} (a bot)` : step.words));
    notices.push(folded(`${counted(items.length, "step")} tried`, list(items)));
  }
  return notices;
}

/** Takes back what was played on from the user's last move, or else that move itself. */
function undo() {
  const { tried } = view;
  const upToLastOwn = tried.map((step) => step.own).lastIndexOf(true) + 1;
  const wasPlayedOn = upToLastOwn < tried.length;
  return show({ tried: wasPlayedOn ? tried.slice(0, upToLastOwn) : tried.slice(0, -1) });
}

function tryingTools() {
  const { stage } = shown();
  const hasTried = view.tried.length > 0;
  const tools = [];
  if (!stage.finished && stage.moves.length === 0) {
    tools.push(action("Deal as in the game", () => playOn({ onward: "luck" })));
  }
  if (!stage.finished && (hasTried || isAtEndOfBranch())) {
    tools.push(action("Play on…", askHowToPlayOn));
  }
  if (hasTried) tools.push(action("Undo", undo));
  if (!stage.finished) tools.push(action("Odds", () => askForOdds()));
  if (hasTried) tools.push(action("Keep…", keepTried, "primary"));
  return tools;
}

function tryingCaption() {
  const { stage, outline } = shown();
  if (view.tried.length > 0) return soft(`What if: ${stage.ref} ${stage.words}`);
  const original = outline.steps[stage.at];
  return original ? soft(`In place of ${original.ref}: ${original.words}`) : null;
}

export function drawTry() {
  const { stage, outline } = shown();
  if (outline.secret) {
    const explanation = soft(
      "Moves are tried once the game is over. ",
      "To make a branch for a ruling now, show every card under Game.",
    );
    fill(byId("caption"), explanation);
    return;
  }
  byId("notices").append(...triedNotices());
  picker.offer(stage.moves, (move) => {
    const tools = picker.isPicking ? [] : tryingTools();
    if (move) {
      const tryIt = () => show({ tried: [...view.tried, ownMove(move.text)] });
      tools.push(action("Try it", tryIt, "primary"));
    }
    fill(byId("caption"), picker.isPicking ? null : tryingCaption());
    fill(byId("tools"), row(tools));
  });
}

function askHowToPlayOn() {
  showPanel(
    "Play on",
    menuItem("By the original moves", "Each player's later moves, until one no longer fits.", () =>
      playOn({ onward: "carry" }),
    ),
    menuItem(
      "By the original moves, to the end",
      "What is no longer possible is dropped, and a bot fills in.",
      () => playOn({ onward: "adapt", policy: "planner" }),
    ),
    ALL_BOTS.map(({ policy, name, note }) =>
      menuItem(`By ${name}`, note, () => playOn({ onward: "bots", policy })),
    ),
    soft("The deals and markets stay as in the game."),
    backButton(),
  );
}

/** @param {string} branch */
async function offerToAssign(branch) {
  await show({ mode: "rule", branch: "main", at: "end" });
  openRulingForm(ASSIGN_RESULT, branch);
}

/** @param {string} branch */
function showKeptBranch(branch) {
  const message = row(`Kept as ${branch}.`);
  if (shown().stage.finished) {
    message.append(action("Assign its result", () => offerToAssign(branch)));
  }
  return show({ mode: "table", branch, at: "end", tried: [], news: notice("good", message) });
}

/** @param {FormValues} values */
async function keepAsNewBranch(values) {
  const { parent, fork } = shown().stage;
  const name = asBranchName(values.name ?? "");
  const body = {
    name,
    parent,
    before: fork,
    lines: asSent(view.tried),
    replace: "replace" in values,
    receipt: shown().outline.receipt,
  };
  await changeOnce(seatPath("branches"), { body });
  await showKeptBranch(name);
}

/** Adds the tried moves to the branch that they continue, or asks for a new branch's name. */
export async function keepTried() {
  if (isAtEndOfBranch()) {
    await changeOnce(branchPath(view.branch), {
      method: "PATCH",
      body: { lines: asSent(view.tried) },
    });
    await showKeptBranch(view.branch);
    return;
  }
  const fields = [input("Its name", "name", { required: true, maxLength: 60 })];
  if (allBranches().length > 0)
    fields.push(checkbox("Replace a branch that has this name", "replace"));
  showPanel("Keep as a branch", form(fields, "Keep the branch", keepAsNewBranch, backButton()));
}
