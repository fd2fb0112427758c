// The review of the line of play that is shown. It goes on, and is kept, while the user steps and
// changes tabs.

import { t } from "../translation.js";
import { messageOf } from "../words.js";
import { runJob } from "./jobs.js";
import { NO_SEAT, seatPath, shown, view } from "./view.js";

/** @import { JobUpdate, Mark, Review, StepChances } from "../api.js" */

/**
 * @typedef {object} Reviewing
 * @property {string} subject
 * @property {string} seat Whose decisions are weighed. NO_SEAT for everyone's.
 * @property {AbortController} request
 * @property {number} progress From 0 to 1.
 * @property {StepChances[] | null} chances Null until they come.
 * @property {Mark[]} marks Those found so far.
 * @property {Review | null} result
 * @property {string | null} failure Why there will be no result.
 */

/** @type {Reviewing | null} */
export let reviewing = null;

/** Differs once the game, the line of play or the viewer does. A receipt covers no branch. */
function subjectShown() {
  const { receipt, steps } = shown().outline;
  return JSON.stringify([receipt, view.branch, view.seat, steps.map(({ text }) => text)]);
}

export function dropOutdatedReview() {
  if (!reviewing || reviewing.subject === subjectShown()) return;
  reviewing.request.abort();
  reviewing = null;
}

/**
 * Takes the place of the review before it.
 * @param {string} seat
 * @param {(isProgressOnly: boolean) => void} onChange
 */
export function startReview(seat, onChange) {
  reviewing?.request.abort();
  /** @type {Reviewing} */
  const started = {
    subject: subjectShown(),
    seat,
    request: new AbortController(),
    progress: 0,
    chances: null,
    marks: [],
    result: null,
    failure: null,
  };
  reviewing = started;

  /** @param {JobUpdate<Review>} update */
  function take({ progress, chances, mark, result }) {
    if (progress) started.progress = progress.done / progress.of;
    if (chances) started.chances = chances;
    if (mark) started.marks.push(mark);
    if (result) Object.assign(started, { result, chances: result.chances, marks: result.marks });
    onChange(Boolean(progress));
  }

  // One seat's review is made with that seat's view, whatever the page shows.
  const path = seatPath("review", {}, seat === NO_SEAT ? view.seat : NO_SEAT);
  const body = { line: view.branch, seat: seat === NO_SEAT ? undefined : seat };
  runJob(path, body, started.request.signal, take).catch((error) => {
    started.failure = messageOf(error);
    onChange(false);
  });
  return started;
}

export function stopReview() {
  if (!reviewing) return;
  reviewing.request.abort();
  reviewing.failure = t("The review is stopped.");
}
