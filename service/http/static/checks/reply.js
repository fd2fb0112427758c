// What a check answers, and what the judge has answered.

import { bold, button, element, folded, notice, paragraph, soft } from "../dom.js";
import { figure, inContext, t } from "../translation.js";

/** @import { Checked, CheckSum } from "../api.js" */

/** "Cannot tell" is never green. */
const TONES = /** @type {const} */ ({ right: "good", wrong: "bad", unknown: "" });

/** @param {Checked} checked */
function verdict({ answer, message }) {
  const made = notice(TONES[answer], bold(message));
  made.classList.add("verdict");
  made.setAttribute("role", "status");
  return made;
}

/**
 * Above the next question, once there is something to say.
 * @param {Checked} checked
 */
export function answerSoFar({ sum, sums }) {
  if (sum !== null) return soft(t("The rules give {amount}.", { amount: sums[0].text }));
  const wrong = sums.filter(({ answer }) => answer === "wrong");
  const lines = wrong.map(({ player, text, stated }) =>
    t("{player}: {total}, not {stated}.", { player, total: text, stated }),
  );
  return wrong.length > 0
    ? notice("bad", t("Wrong so far. {totals:sentences}", { totals: lines }))
    : null;
}

/** @param {Checked} checked */
export function wholeAnswer(checked) {
  const remarks = checked.remarks.map((remark) => paragraph(remark));
  const itemised = checked.sums.filter(({ items }) => items.length > 0);
  if (checked.sums.length === 1) {
    return [verdict(checked), remarks, itemised.map((sum) => sumTable(checked, sum))];
  }
  const sums = itemised.map((sum) => {
    const made = folded(t("The sum of {player}", { player: sum.player }), sumTable(checked, sum));
    made.open = sum.answer === "wrong";
    return made;
  });
  return [verdict(checked), remarks, everyTotal(checked), sums];
}

/**
 * @param {string} label
 * @param {string[]} cells
 */
function tableRow(label, ...cells) {
  const values = cells.map((text) => element("td", {}, text));
  return element("tr", {}, element("th", { scope: "row" }, label), values);
}

/**
 * @param {Checked} checked
 * @param {CheckSum} sum
 */
function statedText({ unit }, { stated }) {
  if (stated === null) return t("not known");
  return unit ? t("£{amount}", { amount: stated }) : figure(stated);
}

/**
 * @param {Checked} checked
 * @param {CheckSum} sum
 */
function sumTable(checked, sum) {
  const items = sum.items.map(({ label, text }) => tableRow(label, text));
  const totals = [
    tableRow(t(inContext("of a sum", "Total")), sum.text),
    tableRow(checked.stated_label, statedText(checked, sum)),
  ];
  return element(
    "table",
    { className: "sum items" },
    element("tbody", {}, items),
    element("tfoot", {}, totals),
  );
}

/** @param {Checked} checked */
function everyTotal(checked) {
  /**
   * @param {string} total
   * @param {number | null} place
   */
  const placed = (total, place) =>
    place ? t("{amount} (place {place})", { amount: total, place }) : total;
  const rows = checked.sums.map((sum) => {
    const stated = placed(statedText(checked, sum), sum.stated_place);
    const made = tableRow(sum.player ?? "", placed(sum.text, sum.place), stated);
    made.classList.toggle("disputed", sum.answer === "wrong");
    return made;
  });
  const head = element("thead", {}, tableRow("", t("By the rules"), checked.stated_label));
  return element("table", { className: "sum players" }, head, element("tbody", {}, rows));
}

/**
 * Null before the first answer.
 * @param {Checked} checked
 * @param {(key: string) => unknown} askAgain
 */
export function answeredList({ answered }, askAgain) {
  if (answered.length === 0) return null;
  const buttons = answered.map(({ key, question, label }) =>
    button([element("small", {}, question), label], () => askAgain(key), "answered-question"),
  );
  return folded(t("Change an answer"), buttons);
}
