// The form that enters a result or corrects one.

import { change } from "../../changes.js";
import { gamePath, hasCode } from "../../client.js";
import { button, element, fill, folded, notice, paragraph, row, soft } from "../../dom.js";
import {
  form,
  input,
  rememberOfficialsName,
  signatureFields,
  signedForm,
  submitForm,
} from "../../fields.js";
import { forgetDraft, keepDraft, recallDraft } from "../../storage.js";
import { gameField, roundField, setCurrent, tableField, tournamentField } from "../current.js";
import { clashOf, confirmationLines, refusalNotice } from "../outcomes.js";
import { showResultsScreen } from "../sections.js";
import { tidy } from "../spelling.js";
import { nameQuestion, offersFor } from "./names.js";
import { cellWithId } from "./rounds.js";
import { confirmOnGrid, loadGrid } from "./screens.js";
import { seatRows } from "./seat-rows.js";
import { carriedOver, correction, LABELS, newResult, rowsConflict, rowsInWords } from "./slip.js";

/** @import { Cell, Confirmation, Grid } from "../../api.js" */
/** @import { Child } from "../../dom.js" */
/** @import { FormValues, Say, Signature } from "../../fields.js" */
/** @import { Slip } from "./slip.js" */

/** @typedef {{ before: Slip, typed: Slip, reason: string }} Draft */

/** The table of the newest result that was entered here. */
export const lastEntered = { table: "" };

/**
 * @param {Confirmation} confirmation
 * @param {string} tournament
 * @param {string} done
 */
function confirmationNotice(confirmation, tournament, done) {
  const verb = confirmation.outcome === "unchanged" ? "Already kept" : done;
  const lines = confirmationLines(confirmation, `${verb}: ${confirmation.title}`);
  const open = () => showResultsScreen({ tournament, game: confirmation.id });
  return notice(confirmation.counts ? "good" : "bad", lines, button("Correct it", open, "link"));
}

/**
 * @param {Slip} slip
 * @param {boolean} isNew
 */
function labelFields(slip, isNew) {
  const where = [roundField(slip.stage), tableField(slip.table)];
  if (isNew) {
    const date = folded(
      "With no round, give the date",
      input("Date", "date", { value: slip.date }),
    );
    date.open = !slip.stage || Boolean(slip.date);
    return element(
      "div",
      {},
      element("div", { className: "where" }, where, gameField(slip.game)),
      date,
    );
  }
  return folded(
    "Round, table, game or tournament",
    element("div", { className: "where" }, where, gameField(slip.game)),
    row(tournamentField(slip.tournament), input("Date", "date", { value: slip.date })),
  );
}

/** @param {Cell} cell */
const penaltyNote = (cell) =>
  cell.has_penalty
    ? soft(
        "These totals are before the penalty or the check, which is applied to them. A tie that it makes stays shared.",
      )
    : null;

/**
 * @param {Grid} grid
 * @param {Slip} start What the form holds before anything is typed.
 * @param {Cell | null} cell The game that it corrects.
 */
export function slipForm(grid, start, cell) {
  const draftName = cell?.id ?? JSON.stringify([start.tournament, start.stage, start.table]);
  /** @type {Draft | null} */
  const draft = recallDraft(draftName);
  /** @type {Slip} */
  let slip = JSON.parse(JSON.stringify(start));
  if (draft) slip = cell ? carriedOver(draft.before, draft.typed, slip) : draft.typed;

  const labels = labelFields(slip, !cell);
  const seats = seatRows(slip, () => offersFor(grid, slip.stage));
  const signature = cell && signatureFields(true);
  const reasonField = signature?.querySelectorAll("input")[1];
  if (reasonField) reasonField.value = draft?.reason ?? "";
  const fields = element(
    "fieldset",
    {},
    cell ? [seats.holder, penaltyNote(cell), labels, signature] : [labels, seats.holder],
  );
  const answer = element("div");
  const settledNames = new Set(cell?.players);

  /** @param {Child} content */
  function showAnswer(content) {
    fill(answer, content);
    made.classList.toggle("answered", answer.hasChildNodes());
    answer.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  function changeTheRound() {
    if (labels instanceof HTMLDetailsElement) labels.open = true;
    labels.querySelector("input")?.focus();
    labels.querySelector("input")?.select();
  }

  /**
   * @param {unknown} error
   * @param {object} body
   */
  function showClash(error, body) {
    /** @type {(by: Signature, values: FormValues, say: Say) => Promise<void>} */
    const replace = (by, _, say) => send({ ...body, ...by, replace: true }, say);
    const replacing =
      !cell && clashOf(error)?.replaceable
        ? folded(
            "Replace the first with this",
            signedForm([], "Replace it", replace, { needsReason: true }),
          )
        : null;
    const swapping = clashOf(error)?.swappable
      ? form([], "Swap the two", (_, say) => send({ ...body, swap: true }, say))
      : null;
    showAnswer(
      refusalNotice(error, replacing, swapping, button("Change the round", changeTheRound)),
    );
  }

  /** @param {string} id */
  async function showStale(id) {
    const now = cellWithId(await loadGrid(grid.tournament), id);
    if (!now) throw new Error("Somebody has moved this game meanwhile. Find it under Games.");
    const goOn = () => showResultsScreen({ tournament: grid.tournament, game: id });
    const sentence = `Your correction is not kept yet: somebody else has corrected this game. It now has ${now.totals}.`;
    showAnswer(
      notice("bad", paragraph(sentence), button("See it with your changes", goOn, "primary")),
    );
  }

  /**
   * @param {object} body
   * @param {Say} say
   */
  async function send(body, say) {
    fields.disabled = true; // What is typed now would not be sent.
    try {
      /** @type {Confirmation} */
      const kept = await change(cell ? `${gamePath(cell.id)}/corrections` : "/v1/games", body, say);
      forgetDraft(draftName);
      const tournament = tidy(slip.tournament);
      if (!cell) {
        setCurrent({ tournament, stage: tidy(slip.stage), game: slip.game });
        lastEntered.table = slip.table;
      }
      await confirmOnGrid(made, confirmationNotice(kept, tournament, cell ? "Corrected" : "Kept"));
    } catch (error) {
      if (clashOf(error)) showClash(error, body);
      else if (cell && hasCode(error, "stale")) await showStale(cell.id);
      else throw error;
    } finally {
      fields.disabled = false;
    }
  }

  /** @type {(values: FormValues, say: Say) => Promise<void>} */
  async function submit({ by = "", reason = "" }, say) {
    if (fields.disabled) return;
    const body = cell
      ? { ...correction(start, slip), by, reason, corrections: cell.corrections }
      : newResult(slip);
    if (cell) rememberOfficialsName(by);
    const question = nameQuestion(seats.nameFields(), grid, settledNames, () => submitForm(made));
    showAnswer(question);
    if (!question) await send(body, say);
  }

  const made = form(fields, cell ? "Keep the correction" : "Keep the result", submit);
  made.oninput = ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      const label = LABELS.find((name) => name === target.name);
      if (label) slip[label] = target.value;
    }
    showAnswer(null);
    keepDraft(draftName, { before: start, typed: slip, reason: reasonField?.value ?? "" });
  };

  function startAgain() {
    forgetDraft(draftName);
    holder.replaceWith(slipForm(grid, start, cell));
  }

  const discard = button("Discard it", startAgain, "link");
  let unsent = draft && notice("", "What you typed here is not kept yet. ", discard);
  if (draft && cell && rowsConflict(draft.before, draft.typed, start)) {
    const sentence = `Somebody else has changed these rows, so make your change again. You had typed: ${rowsInWords(draft.typed)}. `;
    unsent = notice("bad", sentence, discard);
  }
  if (labels instanceof HTMLDetailsElement)
    labels.open = LABELS.some((name) => slip[name] !== start[name]);
  /** @type {HTMLElement} */
  const holder = element("div", { className: "slip-form" }, unsent, made, answer);
  return holder;
}
