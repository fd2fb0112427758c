// The form for scoring and the cut. It sends only what was changed in it, since another official
// may have changed the rest.

import { element, folded, row } from "../dom.js";
import { form, labelled, select } from "../fields.js";
import { t } from "../translation.js";

/** @import { Decision, ScoringSettings } from "../api.js" */
/** @import { Decide } from "./decisions.js" */

/** @typedef {Record<"scheme" | "cut" | "points" | "bye", string>} Scoring As the fields hold it. */

const NAMES = /** @type {const} */ (["scheme", "cut", "points", "bye"]);
const TAKE_IT_BACK = t("To do without it, take it back under “Decisions so far”.");

/** @param {string} problem A sentence. */
const decidedAlready = (problem) => new Error(`${problem} ${TAKE_IT_BACK}`);

/** @param {string} points */
const scalesOf = (points) =>
  points
    .split(";")
    .map((scale) => scale.trim())
    .filter(Boolean);

/**
 * @param {Scoring} before
 * @param {Scoring} after
 */
function changes(before, after) {
  /** @type {Decision[]} */
  const decisions = [];
  if (after.scheme !== before.scheme) {
    if (!after.scheme) throw decidedAlready(t("A scheme is chosen already."));
    decisions.push({ kind: "scheme", scheme: after.scheme });
  }
  if (after.cut !== before.cut) {
    if (!/^\d{0,6}$/.test(after.cut)) throw new Error(t("Say how many go on as a whole number."));
    decisions.push({ kind: "cut", size: Number(after.cut) });
  }
  const [oldScales, scales] = [scalesOf(before.points), scalesOf(after.points)];
  if (scales.length < oldScales.length) {
    const points = oldScales.find((scale) => !scales.includes(scale));
    throw decidedAlready(t("The points {points} are decided already.", { points }));
  }
  for (const points of scales) {
    if (!oldScales.includes(points)) decisions.push({ kind: "points", points });
  }
  if (after.bye !== before.bye) {
    if (!after.bye) throw decidedAlready(t("What a bye gives is decided already."));
    decisions.push({ kind: "bye-points", points: after.bye });
  }
  return decisions;
}

/** @param {Decide} decide */
export function scoringForm(decide) {
  const fields = {
    scheme: select("scheme", [
      ["", t("Choose…")],
      ["5321", t("5, 3, 2, 1")],
      ["wins", t("Most wins")],
    ]),
    cut: element("input", { inputMode: "numeric" }),
    points: element("input", { placeholder: t("5,3,1; 5,1") }),
    bye: element("input"),
  };
  /** @type {Scoring} What each field held before the user changed it. */
  const shown = { scheme: "", cut: "", points: "", bye: "" };

  async function keep() {
    const entered = { ...shown };
    for (const name of NAMES) entered[name] = fields[name].value.trim();
    const decisions = changes(shown, entered);
    if (decisions.length > 0) await decide(decisions);
    for (const name of NAMES) fields[name].value = shown[name];
    update(newest);
    fold.open = !hasTable;
  }

  const rows = [
    row(labelled(t("Scheme"), fields.scheme), labelled(t("Players who go on"), fields.cut)),
    row(
      labelled(t("Points at other table sizes"), fields.points),
      labelled(t("Points for a bye"), fields.bye),
    ),
  ];
  const fold = folded(t("Scoring and the cut"), form(rows, t("Keep"), keep));
  /** @type {ScoringSettings} */
  let newest = { scheme: null, cut: null, points: [], bye: null };
  let hasTable = true;

  /**
   * A field that the user has changed stays as it is.
   * @param {ScoringSettings} settings
   */
  function update(settings) {
    newest = settings;
    const { scheme, cut, points, bye } = settings;
    /** @type {Scoring} */
    const stored = {
      scheme: scheme ?? "",
      cut: cut ? String(cut) : "",
      points: points.join("; "),
      bye: bye ?? "",
    };
    for (const name of NAMES) {
      if (fields[name].value !== shown[name]) continue;
      shown[name] = stored[name];
      fields[name].value = stored[name];
    }
  }

  /**
   * @param {ScoringSettings} settings
   * @param {string | null} trouble Why there is no table, which this form can mostly mend.
   */
  function follow(settings, trouble) {
    if (trouble && hasTable) fold.open = true;
    hasTable = !trouble;
    update(settings);
  }

  return { fold, follow };
}
