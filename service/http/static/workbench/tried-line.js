// A tried line outlasts a reload of its tab.

import { isFinal } from "../client.js";
import { notice } from "../dom.js";
import { keepInTab, recallFromTab } from "../storage.js";
import { addressParameters } from "../tokens.js";
import { gameId, show, shown, view } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {object} KeptLine
 * @property {string} address
 * @property {string} receipt Of the game as it then was. After an edit, a ref may mean another step.
 * @property {Pick<View, "branch" | "at" | "seat" | "tried">} trying
 */

const TRIED_LINE = `tried line ${gameId}`;

export function rememberTriedLine() {
  const { mode, branch, at, seat, tried } = view;
  /** @type {KeptLine} */
  const kept = {
    address: String(addressParameters()),
    receipt: shown().outline.receipt,
    trying: { branch, at, seat, tried },
  };
  keepInTab(TRIED_LINE, mode === "try" ? kept : null);
}

/** Returns false if this tab was trying nothing at this address. */
export async function reopenTriedLine() {
  /** @type {KeptLine | null} */
  const kept = recallFromTab(TRIED_LINE);
  if (kept?.address !== String(addressParameters())) return false;
  try {
    await show({ mode: "try", ...kept.trying });
    if (shown().outline.receipt === kept.receipt) return true;
  } catch (error) {
    if (!isFinal(error)) throw error;
  }
  const news = notice("", "The game has changed since you tried other moves, so they are gone.");
  await show({ mode: "table", branch: "main", at: "end", tried: [], news });
  return true;
}
