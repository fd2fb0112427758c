// A ruling is made only after what it would change has been shown.

import { change } from "../changes.js";
import { ask, hasCode } from "../client.js";
import { bold, button, foldedList, notice, paragraph } from "../dom.js";
import { form, input, officialsNameField, rememberOfficialsName } from "../fields.js";
import { capital } from "../translation.js";
import { counted } from "../words.js";
import { backButton, showPanel } from "./controls.js";
import { publicPath, reload, shown } from "./view.js";

/** @import { DraftRuling, Learned, Revelation, RulingPreview } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues, Say } from "../fields.js" */

const REASON_WAITS =
  "Players read your reason only when the game ends, since it could name a card. " +
  "Tell them at the table too.";

/** @param {Revelation[]} revelations */
const revelationItems = (revelations) => revelations.map(({ words }) => words);

/** @param {Learned} learned */
function whatWasSeen({ draws, decisions, seats, unwritten, seen }) {
  /**
   * @param {string} who
   * @param {Revelation[]} revelations
   */
  function section(who, revelations) {
    const steps = counted(revelations.length, "step");
    const title = `Since that point, ${who} has seen ${unwritten ? `at least ${steps}` : steps}`;
    return foldedList(title, revelationItems(revelations));
  }
  return [
    unwritten ? notice("", unwritten) : null,
    section("everyone", [...draws, ...decisions]),
    foldedList("What was seen on the table afterwards", revelationItems(seen)),
    Object.entries(seats).map(([player, revelations]) => section(player, revelations)),
  ];
}

/** @param {{ words: string }[]} lines */
const lineItems = (lines) => lines.map(({ words }) => words);

/**
 * @param {string} label
 * @param {RulingPreview["with"]} outcome
 */
function outcomeRow(label, { result }) {
  return paragraph(bold(`${label}: `), `${capital(result)}.`);
}

/** @param {number} number */
function claimInWords(number) {
  const claim = shown().outline.claims.find((each) => each.number === number);
  return claim
    ? `claim ${number}, by ${claim.by}: ${claim.text}`
    : `claim ${number}, which is new.`;
}

/** @param {RulingPreview} preview */
function consequences(preview) {
  const { withdrawn, restored, answers, open_claims: openClaims } = preview;
  /** @type {Child[]} */
  const parts = [notice("ruling", bold(preview.words), ` ${preview.effect}`)];
  if (preview.hands) parts.push(notice("bad", preview.hands));
  if (preview.with.result !== preview.without.result) {
    parts.push(outcomeRow("Now", preview.without), outcomeRow("Afterwards", preview.with));
  } else if (preview.with.has_result) {
    parts.push(outcomeRow("Now and afterwards", preview.with));
  }
  if (preview.with.finished) parts.push(paragraph(bold("Places: "), preview.places));
  if (preview.stays_open) parts.push(notice("bad", preview.stays_open));
  parts.push(
    foldedList(`${counted(withdrawn.length, "line")} taken out or corrected`, lineItems(withdrawn)),
    foldedList(`${counted(restored.length, "line")} put back`, lineItems(restored)),
  );
  if (preview.learned) parts.push(whatWasSeen(preview.learned));
  parts.push(
    answers.map((number) => paragraph(`It answers ${claimInWords(number)}`)),
    openClaims.map((number) => paragraph(`It leaves open ${claimInWords(number)}`)),
  );
  parts.push(preview.advice.map((sentence) => notice("", sentence)));
  if (preview.reason_waits) parts.push(paragraph(REASON_WAITS));
  return parts;
}

/** The official's name and reason, which are asked for with the preview. */
export function signatureOfRuling() {
  return [
    officialsNameField(),
    input("Reason, for the players to read", "reason", { required: true }),
  ];
}

/**
 * @typedef {object} Drafting
 * @property {Child} signature
 * @property {() => unknown} change Opens the ruling's form.
 * @property {() => unknown} goBack Leads to where the preview was opened from.
 */

/**
 * @param {DraftRuling} draft
 * @param {Drafting} drafting
 * @param {Child} [warning]
 * @returns {Promise<void>}
 */
export async function previewRuling(draft, drafting, warning = null) {
  // What a ruling does depends on neither its author nor its reason.
  const unsigned = { ...draft, by: "-", reason: "-" };
  /** @type {RulingPreview} */
  const preview = await ask(publicPath("rulings/preview"), { body: unsigned });

  /**
   * @param {FormValues} values
   * @param {Say} say
   */
  async function makeRuling({ by, reason }, say) {
    if (!by || !reason) throw new Error("Give your name and the reason.");
    rememberOfficialsName(by);
    try {
      const { version, receipt } = preview;
      await change(publicPath("rulings"), { ...draft, by, reason, version, receipt }, say);
    } catch (error) {
      if (!hasCode(error, "stale")) throw error;
      const text = "The game has moved on, so nothing was ruled. This is what it would do now.";
      return previewRuling(draft, drafting, notice("bad", text));
    }
    const result = preview.with.has_result ? ` ${capital(preview.with.result)}.` : null;
    const news = notice("good", bold(`Ruled: ${preview.words}`), ` ${preview.effect}`, result);
    await reload({ mode: "rule", at: "end", news });
  }

  const parts = [warning, consequences(preview), drafting.signature];
  const buttons = [backButton("Back", drafting.goBack)];
  if (drafting.goBack !== drafting.change) buttons.push(button("Change it", drafting.change));
  showPanel("What this ruling would do", form(parts, "Confirm the ruling", makeRuling, buttons));
}
