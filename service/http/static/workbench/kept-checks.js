// Taking out a quick check that was kept with the wrong table or player.

import { changeOnce } from "../changes.js";
import { gamePath } from "../client.js";
import { folded, list, notice, paragraph } from "../dom.js";
import { signedForm } from "../fields.js";
import { t } from "../translation.js";
import { backButton, menuItem, showPanel } from "./controls.js";
import { enterAgain, keepOpenForm, unlessRefused } from "./open-form.js";
import { gameId, reload } from "./view.js";

/** @import { KeptCheck } from "../api.js" */
/** @import { Entered } from "./open-form.js" */

/** @param {KeptCheck[]} checks */
export function keptChecksSection(checks) {
  if (checks.length === 0) return null;
  const items = checks.map((check) =>
    menuItem(t("A check of round {round}", { round: check.round }), check.lines.join(" "), () =>
      askToTakeOut(check),
    ),
  );
  return folded(t("Take out a check that does not belong here"), items);
}

/**
 * @param {KeptCheck} check
 * @param {Entered} [entered] Before a reload.
 */
export function askToTakeOut({ number, lines, overturns }, entered = {}) {
  const parts = [
    paragraph(t("These lines then no longer count:")),
    list(lines),
    overturns.length > 0
      ? [paragraph(t("These rulings are overturned with it:")), list(overturns)]
      : null,
  ];
  /** @param {object} body */
  async function takeOut(body) {
    await unlessRefused(changeOnce(`${gamePath(gameId)}/checks/${number}/take-out`, { body }));
    await reload({ mode: "rule", at: "end", news: notice("good", t("The check is taken out.")) });
  }
  const made = signedForm(parts, t("Take it out"), takeOut, { needsReason: true });
  showPanel(t("Take out this check"), made, backButton());
  enterAgain(entered, made);
  keepOpenForm({ form: "check", number }, made);
}
