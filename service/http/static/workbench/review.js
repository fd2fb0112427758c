// The Review tab, which tells the story of the game, and what the review says of the step shown.

import {
  bold,
  button,
  byId,
  element,
  fill,
  folded,
  foldedList,
  heading,
  notice,
  paragraph,
  row,
  soft,
} from "../dom.js";
import { labelled, select } from "../fields.js";
import { capital, plural, t } from "../translation.js";
import { refInWords } from "../words.js";
import { drawBetterLine, openBetterLine } from "./better-line.js";
import { action, menuItem, showPanel } from "./controls.js";
import { draftHere, keepDraftHere } from "./drafts.js";
import { drawGraphs, drawWayBack, modeWithBoard, panelGraph } from "./review-graph.js";
import { reviewing, startReview, stopReview } from "./review-state.js";
import {
  betterMove,
  countedGrade,
  GRADES,
  gradesInWords,
  markTitle,
  playedMove,
  reasons,
  signedPercent,
  swingInWords,
  whereMarked,
} from "./review-words.js";
import { drawTable } from "./stepping.js";
import { EVERY_CARD, isPlayersPage, NO_SEAT, reload, show, shown, view } from "./view.js";

/** @import { Grade, Mark, Option, Review } from "../api.js" */
/** @import { Reviewing } from "./review-state.js" */

const CHOSEN_SEAT = "review of"; // A reload comes back to it.

// The tab keeps its elements, so that what was unfolded is still so when the user comes back.
const chooser = element("div");
const summary = element("div", { className: "summary" });
const bar = element("progress", { "aria-label": t("Decisions weighed") });
const graphNote = soft();
const findings = element("div");
const story = element(
  "div",
  { className: "story" },
  chooser,
  summary,
  graphNote,
  panelGraph,
  findings,
);
const stepNotice = element("div", { className: "of-step" });
let scrolledTo = 0;

byId("panel").addEventListener("scroll", () => {
  if (story.isConnected) scrolledTo = byId("panel").scrollTop;
});

const isOneSeatsView = () => view.seat !== NO_SEAT && view.seat !== EVERY_CARD;

/** @param {string} ref */
const showStep = (ref) => show({ mode: modeWithBoard(), at: ref, tried: [] });

/** @param {Mark} mark */
function markCard(mark) {
  const played = action(t("See the move"), () => showStep(mark.step));
  const better = action(t("See the better line"), () => openBetterLine(mark));
  return element(
    "div",
    { className: `notice mark ${mark.grade}` },
    paragraph(markTitle(mark)),
    [whereMarked(mark), playedMove(mark), betterMove(mark), reasons(mark)],
    row(better, played),
  );
}

/** @param {Review} review */
function marksSection({ marks, weighed }) {
  if (weighed === 0) return soft(t("No decision could be weighed."));
  if (marks.length === 0)
    return paragraph(
      plural("No costly move among {count} decision.", "No costly move among {count} decisions.", {
        count: weighed,
      }),
    );
  const groups = [];
  for (const grade of /** @type {Grade[]} */ (Object.keys(GRADES))) {
    const graded = marks.filter((mark) => mark.grade === grade);
    if (graded.length === 0) continue;
    groups.push(folded(countedGrade(graded.length, grade), graded.map(markCard)));
  }
  groups[0].open = true;
  return [heading(t("Costly moves")), groups];
}

/** @param {Review} review */
function turningPointsSection({ turning_points: points }) {
  if (points.length === 0) return null;
  const items = points.map((point, index) => {
    const sign = element("span", { className: "sign ruling" }, String(index + 1));
    const note = `${swingInWords(point)}. ${capital(refInWords(point.step))}.`;
    return menuItem([sign, point.words], note, () => showStep(point.step));
  });
  const meaning = t(
    "How far the graph moved. A mark's figure is set against the best move instead.",
  );
  return [heading(t("Turning points")), soft(meaning), items];
}

/**
 * @param {string} name
 * @param {Review} review
 */
function playerRows(name, { players, chances }) {
  const figures = players[name];
  const { accuracy } = figures;
  // Rounded so that they add up to what the graph shows, as in the summary.
  const [first, last] = [chances[0], chances[chances.length - 1]].map((point) =>
    Math.round(100 * (point?.win[name] ?? 0)),
  );
  const luck = Math.round(100 * figures.luck);
  const cells = [
    accuracy === null ? "–" : bold(String(Math.round(accuracy))),
    signedPercent(luck),
    signedPercent(last - first - luck),
  ].map((cell) => element("td", { className: "number" }, cell));
  const grades = element("td", { colSpan: 4 }, element("small", {}, gradesInWords(figures)));
  const rows = [element("tr", {}, element("th", {}, name), cells), element("tr", {}, grades)];
  return element("tbody", {}, rows);
}

/** @param {Review} review */
function playersSection(review) {
  if (review.chances.length < 2 && review.weighed === 0) return null;
  const titles = [t("Accuracy"), t("Luck"), t("All decisions")].map((title) =>
    element("th", { className: "number" }, title),
  );
  const head = element("thead", {}, element("tr", {}, element("th", {}, t("Player")), titles));
  const rows = shown().outline.players.map((name) => playerRows(name, review));
  const meaning = element(
    "small",
    {},
    t(
      "Accuracy is 100 for the best moves found, and falls with the points lost. Luck is what the deals and markets did to a player's winning chances. The last figure is what everyone's moves did to them.",
    ),
  );
  return [element("table", {}, head, rows), paragraph(meaning)];
}

/** @param {Review} review */
function skippedSection({ skipped }) {
  const causes = Object.values(skipped);
  const items = [...new Set(causes)].map((reason) => {
    const steps = Object.keys(skipped).filter((step) => skipped[step] === reason);
    const first = refInWords(steps[0]);
    if (steps.length === 1) return `${capital(first)}: ${reason}`;
    return plural(
      "{count} decision, from {first}: {reason}",
      "{count} decisions, from {first}: {reason}",
      { count: steps.length, first, reason },
    );
  });
  return foldedList(
    plural("{count} decision not weighed", "{count} decisions not weighed", {
      count: causes.length,
    }),
    items,
  );
}

/** @param {Review} review */
const findingsOf = (review) => [
  playersSection(review),
  turningPointsSection(review),
  marksSection(review),
  skippedSection(review),
  foldedList(t("What this assumes"), [...review.method, ...review.assumptions]),
];

/** @param {Reviewing} review */
function summaryOf({ seat, result, failure }) {
  if (result) return paragraph(result.summary.join(" "));
  if (failure) {
    const again = button(t("Review again"), () => begin(seat), "primary");
    return [element("p", { role: "alert" }, failure), again];
  }
  return [soft(t("Bots are weighing each decision…")), bar, stopButton];
}

const stopButton = button(t("Stop"), () => {
  stopReview();
  drawReviewSoFar();
});

/** @param {Reviewing} review */
function graphNoteOf({ seat, chances }) {
  if (chances?.length === 0) return t("No position is known well enough for winning chances.");
  if (seat === NO_SEAT) return t("Winning chances. Tap to go to a step.");
  return t("Winning chances, by what {player} knew.", { player: seat });
}

function drawReviewSoFar(isProgressOnly = false) {
  if (!reviewing) return;
  const { progress, chances, result, failure } = reviewing;
  if (progress > 0) bar.value = progress;
  else bar.removeAttribute("value");
  if (isProgressOnly) return;
  // While it runs, Stop stays under the finger.
  if (result || failure || !summary.contains(bar)) fill(summary, summaryOf(reviewing));
  fill(graphNote, graphNoteOf(reviewing));
  panelGraph.hidden = chances ? chances.length === 0 : failure !== null;
  graphNote.hidden = !chances && failure !== null;
  fill(findings, result ? findingsOf(result) : null);
  if (result) fill(stepNotice, noticeOfStep());
  drawGraphs();
}

/** @param {string} chosen */
function seatField(chosen) {
  /** @type {Option[]} */
  const options = isOneSeatsView() ? [] : [[NO_SEAT, t("The whole table")]];
  for (const name of isOneSeatsView() ? [view.seat] : shown().outline.players) {
    options.push([name, name]);
  }
  const menu = select("seat", options, chosen);
  menu.disabled = options.length === 1;
  menu.onchange = () => {
    keepDraftHere(CHOSEN_SEAT, menu.value);
    begin(menu.value);
  };
  return labelled(bold(t("Review of")), menu);
}

/** @param {string} seat */
function begin(seat) {
  startReview(seat, drawReviewSoFar);
  scrolledTo = 0;
  fill(stepNotice);
  drawReviewSoFar();
}

/** Null if the line of play can be reviewed as it is shown. */
function obstacle() {
  const { steps, secret, players, lines } = shown().outline;
  if (!steps.some((step) => step.is_step)) {
    return soft(t("No step of this game is written down, so there is nothing to review."));
  }
  if (lines.find(({ name }) => name === view.branch)?.kind === "withdrawn") {
    const leave = action(
      t("Review the game"),
      () => show({ branch: "main", at: "end" }),
      "primary",
    );
    return [soft(t("Steps that a ruling withdrew are not reviewed.")), leave];
  }
  if (!secret || isOneSeatsView()) return null;
  return [
    paragraph(t("While the game runs, one player is reviewed at a time.")),
    soft(t("You will see what that player sees, so turn the screen away.")),
    players.map((seat) =>
      menuItem(t("Review {player}", { player: seat }), "", () => reload({ seat })),
    ),
  ];
}

export function drawReview() {
  if (view.mark && reviewing?.marks.includes(view.mark)) {
    drawBetterLine(view.mark);
    return;
  }
  drawTable(); // A wide screen shows the board too.
  const refusal = obstacle();
  if (refusal) {
    showPanel(t("Review"), refusal);
    return;
  }
  if (!reviewing) begin(isOneSeatsView() ? view.seat : (draftHere(CHOSEN_SEAT) ?? NO_SEAT));
  const hideCards = action(t("Back to the public table"), () => reload({ seat: NO_SEAT }));
  fill(chooser, isPlayersPage ? null : seatField(reviewing?.seat ?? NO_SEAT));
  showPanel("", view.news, story, isOneSeatsView() && !isPlayersPage ? hideCards : null);
  byId("panel").scrollTop = scrolledTo;
}

/** One short notice, since a phone has little room above the board. */
function noticeOfStep() {
  if (!reviewing?.result) return null;
  const { ref } = shown().stage;
  const { marks, turning_points: points } = reviewing.result;
  const mark = marks.find(({ step }) => step === ref);
  if (mark) {
    const link = element("span", { className: "onward" }, t("See the better line"));
    const label = [markTitle(mark), " ", link];
    return action(label, () => openBetterLine(mark), `notice mark ${mark.grade}`);
  }
  const index = points.findIndex(({ step }) => step === ref);
  if (index >= 0) {
    return notice(
      "ruling",
      bold(t("Turning point {number}.", { number: index + 1 }), " "),
      swingInWords(points[index]),
    );
  }
  const repeated = marks.find(({ repeats }) => repeats.includes(ref));
  return repeated
    ? notice("", t("Better here too: {move}", { move: repeated.better_words }))
    : null;
}

/** Beside the board, in whichever tab steps through the game. */
export function drawReviewOfStep() {
  drawGraphs();
  drawWayBack();
  const isStepping = view.mode === "table" || (view.mode === "review" && !view.mark);
  if (!reviewing || !isStepping) return;
  fill(stepNotice, noticeOfStep());
  byId("notices").append(stepNotice);
}
