// Odds and reviews, which take a while and say how far they are.

import { request, splitStream } from "../client.js";
import {
  bold,
  button,
  element,
  folded,
  foldedList,
  list,
  notice,
  paragraph,
  row,
  soft,
} from "../dom.js";
import { form, labelled, plainOptions, select } from "../fields.js";
import { officialsToken } from "../tokens.js";
import { counted } from "../words.js";
import { action, backButton, showingErrors, showPanel } from "./controls.js";
import { asSent, NO_SEAT, redraw, refBefore, seatPath, show, shown, view } from "./view.js";

/** @import { Chances, JobUpdate, Mark, Odds, Option, Review } from "../api.js" */
/** @import { FormValues } from "../fields.js" */

const FIRST_RUNS = 200;
const MOST_RUNS = 1000;
const PLANNER_RUNS = 40;

/** @type {Review | null} */
let lastReview = null;

/**
 * Shows the job's progress. Gives its result, or null if the user has left meanwhile.
 * @template Result
 * @param {string} title
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Result | null>}
 */
async function runJob(title, path, body) {
  const stop = new AbortController();
  const bar = element("progress", { "aria-label": title });
  const marks = element("div");
  showPanel(title, bar, backButton("Stop"), marks);
  try {
    const response = await request(officialsToken(), path, { body, signal: stop.signal });
    for await (const text of splitStream(response, "\n")) {
      /** @type {JobUpdate<Result>} */
      const { progress, mark, result, error } = JSON.parse(text);
      if (!bar.isConnected) return null;
      if (error) throw new Error(error.detail);
      if (result) return result;
      if (progress) bar.value = progress.done / progress.of;
      if (mark) marks.append(markCard(mark));
    }
    throw new Error("The server stopped before it was done.");
  } catch (error) {
    redraw();
    throw error;
  } finally {
    stop.abort();
  }
}

/** @param {string[]} sentences */
const assumptionsSection = (sentences) => folded("What this assumes", list(sentences));

/** @param {Chances} chances */
function chancesCell({ win, win_error: error, mean_score: score }) {
  return element(
    "td",
    { className: "number" },
    bold(`${Math.round(100 * win)}%`),
    ` ±${Math.ceil(100 * error)}`,
    element("br"),
    element("small", {}, `${score.toFixed(1)} points`),
  );
}

/** @param {Odds} odds */
function oddsTable({ players, real }) {
  const head = element("tr", {}, element("th", {}, "Wins"));
  head.append(element("th", { className: "number" }, "What if"));
  if (real) head.append(element("th", { className: "number" }, "Really played"));
  const rows = Object.entries(players).map(([name, chances]) => {
    const made = element("tr", {}, element("th", {}, name), chancesCell(chances));
    if (real) made.append(chancesCell(real.players[name]));
    return made;
  });
  return element("table", {}, element("thead", {}, head), rows);
}

/** @param {Odds} odds */
function noiseRemark({ real, difference }) {
  if (!real) return null;
  const affected = Object.entries(difference ?? {}).filter(([, { win }]) => win.beyond_noise);
  if (affected.length === 0) {
    return paragraph("The difference in the chance of winning is within the noise.");
  }
  const names = affected.map(([name]) => name).join(", ");
  return paragraph(`The difference in the chance of winning is more than noise for ${names}.`);
}

/** @param {Odds} odds */
function whatWasPlayedOut({ moves, runs, real }) {
  const games = counted(runs, "game");
  if (view.tried.length === 1) return soft(`After ${moves[0]}, bots played ${games} to the end.`);
  return soft(
    `After all ${view.tried.length} steps that you tried, bots played ${games} to the end.`,
    real ? " For the real game, they took over after its first step that differs." : null,
  );
}

export async function askForOdds(runs = FIRST_RUNS, policy = "greedy") {
  const body = { line: view.branch, at: view.at, tried: asSent(view.tried), runs, policy };
  /** @type {Odds | null} */
  const odds = await runJob("Playing out…", seatPath("whatif"), body);
  if (!odds) return;
  const buttons = [];
  if (runs < MOST_RUNS) buttons.push(action("More runs", () => askForOdds(runs * 5, policy)));
  if (policy === "greedy") {
    buttons.push(action("With bots that plan (slow)", () => askForOdds(PLANNER_RUNS, "planner")));
  }
  showPanel(
    "The odds",
    whatWasPlayedOut(odds),
    oddsTable(odds),
    noiseRemark(odds),
    row(buttons, backButton()),
    assumptionsSection(odds.assumptions),
  );
}

/** @param {Mark} mark */
function markNotice(mark) {
  const loss = bold(`${mark.step}: about ${mark.loss.toFixed(1)} points`);
  const played = paragraph(`Played: ${mark.played_words}`);
  if (mark.repeats.length > 0) {
    played.append(` The same chance was missed at ${mark.repeats.join(", ")}.`);
  }
  return notice(
    "review",
    paragraph(loss, ` ± ${mark.margin.toFixed(1)}`),
    played,
    paragraph(`Better: ${mark.better_words}`),
    list(mark.why),
  );
}

/**
 * Tries the better move, and so many of the bots' steps after it.
 * @param {Mark} mark
 * @param {number} botSteps
 */
function followBetterLine(mark, botSteps) {
  const texts = [mark.better, ...mark.line.slice(0, botSteps)];
  const tried = texts.map((text, index) => ({ text, by_a_bot: true, own: index === 0 }));
  const news = markNotice(mark);
  if (mark.line.length > 0) {
    const onward = folded("How bots go on", list(mark.line));
    if (botSteps < mark.in_branch) {
      onward.append(action("To the round's end", () => followBetterLine(mark, mark.in_branch)));
    }
    news.append(onward);
  }
  return show({ mode: "try", at: refBefore(mark.step), tried, news });
}

/** @param {Mark} mark */
function markCard(mark) {
  const card = markNotice(mark);
  card.append(action("Follow the better line", () => followBetterLine(mark, 0)));
  return card;
}

/** @param {Review} review */
function showReview(review) {
  const skipped = Object.entries(review.skipped).map(([step, why]) => `${step}: ${why}`);
  showPanel(
    `Review of ${review.seat}`,
    soft(`${counted(review.weighed, "decision")} weighed, ${review.marks.length} costly.`),
    review.marks.map(markCard),
    foldedList("Not weighed", skipped),
    assumptionsSection(review.assumptions),
    backButton(),
  );
}

/** @param {FormValues} values */
async function runReview({ seat, round }) {
  const body = { seat, line: view.branch, from: round, to: round };
  /** @type {Review | null} */
  const review = await runJob("Weighing decisions…", seatPath("review", {}, NO_SEAT), body);
  if (!review) return;
  lastReview = review;
  showReview(review);
}

function lastReviewButton() {
  const review = lastReview;
  if (review?.branch !== view.branch) return null;
  return button(`The review of ${review.seat} again`, () => showReview(review));
}

export function askForReview() {
  const { players, steps } = shown().outline;
  /** @type {Option[]} */
  const rounds = [["", "The whole game"]];
  for (const round of new Set(steps.map((step) => step.round))) {
    rounds.push([`r${round}`, `Round ${round}`]);
  }
  const fields = [
    labelled("Whose decisions", select("seat", plainOptions(players))),
    labelled("In", select("round", rounds)),
  ];
  /**
   * The progress bar replaces the form, so the form cannot show a failure.
   * @param {FormValues} values
   */
  const submit = (values) => showingErrors(() => runReview(values));
  showPanel("Review a player", form(fields, "Review", submit, lastReviewButton(), backButton()));
}
