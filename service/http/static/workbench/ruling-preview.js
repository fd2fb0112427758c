// A ruling is made only after what it would change has been shown.

import { change } from "../changes.js";
import { ask, hasCode } from "../client.js";
import { bold, button, foldedList, notice, paragraph } from "../dom.js";
import { form } from "../fields.js";
import { capital, counted } from "../words.js";
import { showPanel } from "./controls.js";
import { publicPath, reload } from "./view.js";

/** @import { Learned, NewRuling, Revelation, RulingPreview } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues, Say } from "../fields.js" */

/** @param {Revelation[]} revelations */
const revelationItems = (revelations) => revelations.map(({ step, words }) => `${step} ${words}`);

/** @param {Learned} learned */
function whatWasSeen({ draws, decisions, seats }) {
  const byAll = revelationItems([...draws, ...decisions]);
  const sections = [
    foldedList(`Since that point, everyone has seen ${counted(byAll.length, "step")}`, byAll),
  ];
  for (const [player, revelations] of Object.entries(seats)) {
    const title = `Since that point, ${player} has seen ${counted(revelations.length, "step")}`;
    sections.push(foldedList(title, revelationItems(revelations)));
  }
  return sections;
}

/** @param {{ ref: string, text: string }[]} lines */
const lineItems = (lines) => lines.map(({ ref, text }) => `${ref} ${text}`);

/**
 * @param {string} label
 * @param {RulingPreview["with"]} outcome
 */
function outcomeRow(label, { verdict, result }) {
  return paragraph(bold(`${label}: `), `${capital(result)} (${verdict})`);
}

/** @param {RulingPreview} preview */
function consequences(preview) {
  const { withdrawn, restored, answers, open_claims: openClaims } = preview;
  /** @type {Child[]} */
  const parts = [notice("ruling", bold(preview.words), ` ${preview.effect}`)];
  if (preview.hands) parts.push(notice("bad", preview.hands));
  parts.push(
    outcomeRow("Now", preview.without),
    outcomeRow("Afterwards", preview.with),
    paragraph(bold("Places: "), preview.places),
    foldedList(`${counted(withdrawn.length, "line")} taken out or corrected`, lineItems(withdrawn)),
    foldedList(`${counted(restored.length, "line")} put back`, lineItems(restored)),
  );
  if (preview.learned) parts.push(whatWasSeen(preview.learned));
  if (answers.length === 1) parts.push(paragraph(`It answers claim ${answers[0]}.`));
  if (answers.length > 1) parts.push(paragraph(`It answers claims ${answers.join(", ")}.`));
  if (openClaims.length === 1) parts.push(paragraph(`Claim ${openClaims[0]} stays open.`));
  if (openClaims.length > 1) parts.push(paragraph(`Claims ${openClaims.join(", ")} stay open.`));
  parts.push(preview.advice.map((sentence) => notice("", sentence)));
  return parts;
}

/**
 * @param {NewRuling} ruling
 * @param {() => void} reopenForm
 * @param {Child} [warning]
 * @returns {Promise<void>}
 */
export async function previewRuling(ruling, reopenForm, warning = null) {
  /** @type {RulingPreview} */
  const preview = await ask(publicPath("rulings/preview"), { body: ruling });

  /**
   * @param {FormValues} _values
   * @param {Say} say
   */
  async function makeRuling(_values, say) {
    try {
      const { version, receipt } = preview;
      await change(publicPath("rulings"), { ...ruling, version, receipt }, say);
    } catch (error) {
      if (!hasCode(error, "stale")) throw error;
      const text = "The game has moved on, so nothing was ruled. This is what it would do now.";
      return previewRuling(ruling, reopenForm, notice("bad", text));
    }
    const news = notice(
      "good",
      bold(`Ruled: ${preview.words}`),
      ` ${capital(preview.with.result)}.`,
    );
    await reload({ mode: "game", at: "end", news });
  }

  const parts = [warning, consequences(preview)];
  showPanel(
    "What this ruling would do",
    form(parts, "Confirm the ruling", makeRuling, button("Change it", reopenForm)),
  );
}
