// A ruling is made only after what it would change has been shown.

import { change } from "../changes.js";
import { ask, hasCode } from "../client.js";
import { bold, button, foldedList, notice, paragraph } from "../dom.js";
import { form, input, officialsNameField, rememberOfficialsName } from "../fields.js";
import { capital, plural, t } from "../translation.js";
import { backButton, showPanel } from "./controls.js";
import { unlessRefused } from "./open-form.js";
import { publicPath, reload, shown } from "./view.js";

/** @import { DraftRuling, Learned, Revelation, RulingPreview } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues, Say } from "../fields.js" */

const REASON_WAITS = t(
  "Players read your reason only when the game ends, since it could name a card. Tell them at the table too.",
);

/** @param {Revelation[]} revelations */
const revelationItems = (revelations) => revelations.map(({ words }) => words);

/**
 * @param {string | null} player Null for everyone.
 * @param {number} count
 * @param {boolean} mayBeMore
 */
function seenSince(player, count, mayBeMore) {
  if (player === null) {
    return mayBeMore
      ? plural(
          "Since that point, everyone has seen at least {count} step",
          "Since that point, everyone has seen at least {count} steps",
          { count },
        )
      : plural(
          "Since that point, everyone has seen {count} step",
          "Since that point, everyone has seen {count} steps",
          { count },
        );
  }
  return mayBeMore
    ? plural(
        "Since that point, {player} has seen at least {count} step",
        "Since that point, {player} has seen at least {count} steps",
        { count, player },
      )
    : plural(
        "Since that point, {player} has seen {count} step",
        "Since that point, {player} has seen {count} steps",
        { count, player },
      );
}

/** @param {Learned} learned */
function whatWasSeen({ draws, decisions, seats, unwritten, seen }) {
  /**
   * @param {string | null} player
   * @param {Revelation[]} revelations
   */
  function section(player, revelations) {
    const title = seenSince(player, revelations.length, Boolean(unwritten));
    return foldedList(title, revelationItems(revelations));
  }
  return [
    unwritten ? notice("", unwritten) : null,
    section(null, [...draws, ...decisions]),
    foldedList(t("What was seen on the table afterwards"), revelationItems(seen)),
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
  return paragraph(bold(label, " "), `${capital(result)}.`);
}

/** @param {number} number */
function claimFacts(number) {
  const claim = shown().outline.claims.find((each) => each.number === number);
  return claim && { number, player: claim.by, text: claim.text };
}

/** @param {number} number */
function answersClaim(number) {
  const facts = claimFacts(number);
  if (!facts) return t("It answers claim {number}, which is new.", { number });
  return t("It answers claim {number}, by {player}: {text}", facts);
}

/** @param {number} number */
function leavesClaimOpen(number) {
  const facts = claimFacts(number);
  if (!facts) return t("It leaves open claim {number}, which is new.", { number });
  return t("It leaves open claim {number}, by {player}: {text}", facts);
}

/** @param {RulingPreview} preview */
function consequences(preview) {
  const { withdrawn, restored, answers, open_claims: openClaims } = preview;
  /** @type {Child[]} */
  const parts = [notice("ruling", bold(preview.words), ` ${preview.effect}`)];
  if (preview.hands) parts.push(notice("bad", preview.hands));
  if (preview.with.result !== preview.without.result) {
    parts.push(outcomeRow(t("Now:"), preview.without), outcomeRow(t("Afterwards:"), preview.with));
  } else if (preview.with.has_result) {
    parts.push(outcomeRow(t("Now and afterwards:"), preview.with));
  }
  if (preview.with.finished) parts.push(paragraph(bold(t("Places:"), " "), preview.places));
  if (preview.stays_open) parts.push(notice("bad", preview.stays_open));
  parts.push(
    foldedList(
      plural("{count} line taken out or corrected", "{count} lines taken out or corrected", {
        count: withdrawn.length,
      }),
      lineItems(withdrawn),
    ),
    foldedList(
      plural("{count} line put back", "{count} lines put back", { count: restored.length }),
      lineItems(restored),
    ),
  );
  if (preview.learned) parts.push(whatWasSeen(preview.learned));
  parts.push(
    answers.map((number) => paragraph(answersClaim(number))),
    openClaims.map((number) => paragraph(leavesClaimOpen(number))),
  );
  parts.push(preview.advice.map((sentence) => notice("", sentence)));
  if (preview.reason_waits) parts.push(paragraph(REASON_WAITS));
  return parts;
}

/** The official's name and reason, which are asked for with the preview. */
export function signatureOfRuling() {
  return [
    officialsNameField(),
    input(t("Reason, for the players to read"), "reason", { required: true }),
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
    if (!by || !reason) throw new Error(t("Give your name and the reason."));
    rememberOfficialsName(by);
    try {
      const { version, receipt } = preview;
      await unlessRefused(
        change(publicPath("rulings"), { ...draft, by, reason, version, receipt }, say),
      );
    } catch (error) {
      if (!hasCode(error, "stale")) throw error;
      const text = t("The game has moved on, so nothing was ruled. This is what it would do now.");
      return previewRuling(draft, drafting, notice("bad", text));
    }
    const result = preview.with.has_result ? ` ${capital(preview.with.result)}.` : null;
    const news = notice(
      "good",
      bold(t("Ruled: {decision}", { decision: preview.words })),
      ` ${preview.effect}`,
      result,
    );
    await reload({ mode: "rule", at: "end", news });
  }

  const parts = [warning, consequences(preview), drafting.signature];
  const buttons = [backButton(t("Back"), drafting.goBack)];
  if (drafting.goBack !== drafting.change) buttons.push(button(t("Change it"), drafting.change));
  showPanel(
    t("What this ruling would do"),
    form(parts, t("Confirm the ruling"), makeRuling, buttons),
  );
}
