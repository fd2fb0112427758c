// Trying another move, playing on from it, and keeping the result as a branch.

import { changeOnce } from "../changes.js";
import { ask } from "../client.js";
import { byId, fill, notice, row, serverHtml, soft } from "../dom.js";
import { checkbox, form, input } from "../fields.js";
import { plural, t } from "../translation.js";
import { ALL_BOTS } from "./bots.js";
import { allBranches, asBranchName, branchPath, isAtEndOfBranch } from "./branches.js";
import { action, backButton, menuItem, picker, showPanel, untilPanelCloses } from "./controls.js";
import { askForOdds } from "./odds.js";
import { ASSIGN_RESULT } from "./remedies.js";
import { openRulingForm } from "./ruling-form.js";
import { movesByABot, triedList } from "./sentences.js";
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
  showPanel(t("Playing on…"), soft(t("Bots can take some seconds.")), backButton(t("Stop")));
  try {
    await show(changes, { ...how, signal: untilPanelCloses() });
  } catch (error) {
    redraw();
    throw error;
  }
}

/** @param {Alternative} alternative */
function describeEnding({ result, carried: { steps, of, stopped } }) {
  if (result) return t("The original moves then end {result}.", { result });
  if (stopped)
    return plural(
      "{steps} of the {count} later step still fits, up to {step}.",
      "{steps} of the {count} later steps still fit, up to {step}.",
      { steps, count: of, step: stopped.step },
    );
  return plural(
    "{steps} of the {count} later step still fits.",
    "{steps} of the {count} later steps still fit.",
    { steps, count: of },
  );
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
    t("Legal moves instead"),
    step ? soft(t("In place of: {move}", { move: step.words })) : null,
    items.length > 0 ? items : soft(t("Nobody had a legal move here.")),
    backButton(),
  );
}

/** @param {Carried} carried */
function carriedNotice({ steps, of, stopped, dropped, by_bots: botMoves }) {
  const sentences = [];
  if (of > 0)
    sentences.push(
      plural("{steps} of {count} later step carried.", "{steps} of {count} later steps carried.", {
        steps,
        count: of,
      }),
    );
  if (dropped.length > 0)
    sentences.push(
      plural("{count} no longer possible.", "{count} no longer possible.", {
        count: dropped.length,
      }),
    );
  if (botMoves > 0) sentences.push(movesByABot(botMoves));
  if (stopped) sentences.push(t("It stops at {step}.", { step: stopped.step }), stopped.reason);
  return notice(stopped ? "" : "ruling", sentences.join(" "));
}

function triedNotices() {
  const { stage } = shown();
  const notices = [];
  if (stage.carried) notices.push(carriedNotice(stage.carried));
  if (view.tried.length > 0) {
    if (stage.finished && stage.result) notices.push(serverHtml(stage.result, "notice good"));
    notices.push(triedList(view.tried));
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
    tools.push(action(t("Deal as in the game"), () => playOn({ onward: "luck" })));
  }
  if (!stage.finished && (hasTried || isAtEndOfBranch())) {
    tools.push(action(t("Play on…"), askHowToPlayOn));
  }
  if (hasTried) tools.push(action(t("Undo"), undo));
  if (!stage.finished) tools.push(action(t("Odds"), () => askForOdds()));
  if (hasTried) tools.push(action(t("Keep…"), keepTried, "primary"));
  return tools;
}

function tryingCaption() {
  const { stage, outline } = shown();
  if (view.tried.length > 0)
    return soft(t("What if: {move}", { move: `${stage.ref} ${stage.words}` }));
  const original = outline.steps[stage.at];
  return original
    ? soft(t("In place of {step}: {move}", { step: original.ref, move: original.words }))
    : null;
}

export function drawTry() {
  const { stage, outline } = shown();
  if (outline.secret) {
    const explanation = soft(
      t(
        "Moves are tried once the game is over. To make a branch for a ruling now, show every card under Game.",
      ),
    );
    fill(byId("caption"), explanation);
    return;
  }
  byId("notices").append(...triedNotices());
  picker.offer(stage.moves, (move) => {
    const tools = picker.isPicking ? [] : tryingTools();
    if (move) {
      const tryIt = () => show({ tried: [...view.tried, ownMove(move.text)] });
      tools.push(action(t("Try it"), tryIt, "primary"));
    }
    fill(byId("caption"), picker.isPicking ? null : tryingCaption());
    fill(byId("tools"), row(tools));
  });
}

function askHowToPlayOn() {
  showPanel(
    t("Play on"),
    menuItem(
      t("By the original moves"),
      t("Each player's later moves, until one no longer fits."),
      () => playOn({ onward: "carry" }),
    ),
    menuItem(
      t("By the original moves, to the end"),
      t("What is no longer possible is dropped, and a bot fills in."),
      () => playOn({ onward: "adapt", policy: "planner" }),
    ),
    ALL_BOTS.map(({ policy, playingOn, note }) =>
      menuItem(playingOn, note, () => playOn({ onward: "bots", policy })),
    ),
    soft(t("The deals and markets stay as in the game.")),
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
  const message = row(t("Kept as {branch}.", { branch }));
  if (shown().stage.finished) {
    message.append(action(t("Assign its result"), () => offerToAssign(branch)));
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
  const fields = [input(t("Its name"), "name", { required: true, maxLength: 60 })];
  if (allBranches().length > 0)
    fields.push(checkbox(t("Replace a branch that has this name"), "replace"));
  showPanel(
    t("Keep as a branch"),
    form(fields, t("Keep the branch"), keepAsNewBranch, backButton()),
  );
}
