// Taking out a quick check that was kept with the wrong table or player.

import { changeOnce } from "../changes.js";
import { gamePath } from "../client.js";
import { folded, list, notice, paragraph } from "../dom.js";
import { signedForm } from "../fields.js";
import { backButton, menuItem, showPanel } from "./controls.js";
import { gameId, reload } from "./view.js";

/** @import { KeptCheck } from "../api.js" */

/** @param {KeptCheck[]} checks */
export function keptChecksSection(checks) {
  if (checks.length === 0) return null;
  const items = checks.map((check) =>
    menuItem(`A check of round ${check.round}`, check.lines.join(" "), () => askToTakeOut(check)),
  );
  return folded("Take out a check that does not belong here", items);
}

/** @param {KeptCheck} check */
function askToTakeOut({ number, lines, overturns }) {
  const parts = [
    paragraph("These lines then no longer count:"),
    list(lines),
    overturns.length > 0
      ? [paragraph("These rulings are overturned with it:"), list(overturns)]
      : null,
  ];
  /** @param {object} body */
  async function takeOut(body) {
    await changeOnce(`${gamePath(gameId)}/checks/${number}/take-out`, { body });
    await reload({ mode: "rule", at: "end", news: notice("good", "The check is taken out.") });
  }
  const made = signedForm(parts, "Take it out", takeOut, { needsReason: true });
  showPanel("Take out this check", made, backButton());
}
