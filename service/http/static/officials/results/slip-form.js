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
import { inContext, t } from "../../translation.js";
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
 * @param {boolean} isNew
 */
function whatWasDone({ outcome, title }, isNew) {
  if (outcome === "unchanged") return t("Already kept: {title}", { title });
  return isNew ? t("Kept: {title}", { title }) : t("Corrected: {title}", { title });
}

/**
 * @param {Confirmation} confirmation
 * @param {string} tournament
 * @param {boolean} isNew
 */
function confirmationNotice(confirmation, tournament, isNew) {
  const lines = confirmationLines(confirmation, whatWasDone(confirmation, isNew));
  const open = () => showResultsScreen({ tournament, game: confirmation.id });
  return notice(
    confirmation.counts ? "good" : "bad",
    lines,
    button(t(inContext("a result slip", "Correct it")), open, "link"),
  );
}

/**
 * @param {Slip} slip
 * @param {boolean} isNew
 */
function labelFields(slip, isNew) {
  const where = [roundField(slip.stage), tableField(slip.table)];
  if (isNew) {
    const date = folded(
      t("With no round, give the date"),
      input(t("Date"), "date", { value: slip.date }),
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
    t("Round, table, game or tournament"),
    element("div", { className: "where" }, where, gameField(slip.game)),
    row(tournamentField(slip.tournament), input(t("Date"), "date", { value: slip.date })),
  );
}

/** @param {Cell} cell */
const penaltyNote = (cell) =>
  cell.has_penalty
    ? soft(
        t(
          "These totals are before the penalty or the check, which is applied to them. A tie that it makes stays shared.",
        ),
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
            t("Replace the first with this"),
            signedForm([], t("Replace it"), replace, { needsReason: true }),
          )
        : null;
    const swapping = clashOf(error)?.swappable
      ? form([], t("Swap the two"), (_, say) => send({ ...body, swap: true }, say))
      : null;
    showAnswer(
      refusalNotice(error, replacing, swapping, button(t("Change the round"), changeTheRound)),
    );
  }

  /** @param {string} id */
  async function showStale(id) {
    const now = cellWithId(await loadGrid(grid.tournament), id);
    if (!now) throw new Error(t("Somebody has moved this game meanwhile. Find it under Games."));
    const goOn = () => showResultsScreen({ tournament: grid.tournament, game: id });
    const sentence = t(
      "Your correction is not kept yet: somebody else has corrected this game. It now has {totals}.",
      { totals: now.totals },
    );
    showAnswer(
      notice("bad", paragraph(sentence), button(t("See it with your changes"), goOn, "primary")),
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
      await confirmOnGrid(made, confirmationNotice(kept, tournament, !cell));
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

  const made = form(fields, cell ? t("Keep the correction") : t("Keep the result"), submit);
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

  const discard = button(t("Discard it"), startAgain, "link");
  let unsent = draft && notice("", t("What you typed here is not kept yet."), " ", discard);
  if (draft && cell && rowsConflict(draft.before, draft.typed, start)) {
    const sentence = t(
      "Somebody else has changed these rows, so make your change again. You had typed: {rows}.",
      { rows: rowsInWords(draft.typed) },
    );
    unsent = notice("bad", sentence, " ", discard);
  }
  if (labels instanceof HTMLDetailsElement)
    labels.open = LABELS.some((name) => slip[name] !== start[name]);
  /** @type {HTMLElement} */
  const holder = element("div", { className: "slip-form" }, unsent, made, answer);
  return holder;
}
