// A tried line outlasts a reload, and a look at the other tabs.

import { isFinal } from "../client.js";
import { notice } from "../dom.js";
import { keepInTab, recallFromTab } from "../storage.js";
import { addressParameters } from "../tokens.js";
import { t } from "../translation.js";
import { gameId, refAfter, seatsToken, show, shown, view } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {object} KeptLine
 * @property {string | null} address Null once Try has been left.
 * @property {string} receipt Of the game as it then was. After an edit, a ref may mean another step.
 * @property {Pick<View, "branch" | "at" | "seat" | "tried">} trying
 */

const TRIED_LINE = `tried line ${gameId} ${seatsToken?.slice(0, 8) ?? ""}`; // Players may share a phone.

/** @returns {KeptLine | null} */
const keptLine = () => recallFromTab(TRIED_LINE);

/**
 * The moves that were last tried, if that was at this place of the game as it now is.
 * @param {string} at
 */
export function triedAt(at) {
  const kept = keptLine();
  if (kept?.receipt !== shown().outline.receipt) return [];
  const { trying } = kept;
  const isHere = trying.at === at && trying.branch === view.branch && trying.seat === view.seat;
  return isHere ? trying.tried : [];
}

export function rememberTriedLine() {
  const { mode, branch, seat, tried } = view;
  const { stage, outline } = shown();
  const kept = keptLine();
  if (mode === "try") {
    const trying = { branch, at: refAfter(stage.at), seat, tried };
    const address = String(addressParameters());
    keepInTab(TRIED_LINE, { address, receipt: outline.receipt, trying });
  } else if (kept) {
    keepInTab(TRIED_LINE, { ...kept, address: null });
  }
}

/**
 * Returns false if this tab was trying nothing at this address.
 * @param {Partial<View>} [otherwise] What holds even if the line is gone.
 */
export async function reopenTriedLine(otherwise = {}) {
  const kept = keptLine();
  if (kept?.address !== String(addressParameters())) return false;
  try {
    await show({ mode: "try", ...kept.trying });
    if (shown().outline.receipt === kept.receipt) return true;
  } catch (error) {
    if (!isFinal(error)) throw error;
  }
  const news = notice("", t("The game has changed since you tried other moves, so they are gone."));
  await show({ mode: "table", branch: "main", at: "end", tried: [], news, ...otherwise });
  return true;
}
