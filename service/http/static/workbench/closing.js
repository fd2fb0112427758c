// What follows a ruling: the seal, and the players' handout.

import { changeOnce } from "../changes.js";
import { gamePath } from "../client.js";
import { bold, element, notice, row, soft } from "../dom.js";
import { t, tParts } from "../translation.js";
import { action } from "./controls.js";
import { gameId, reload, shown } from "./view.js";

/** @param {"handout" | "report" | "replay"} kind */
export const documentAddress = (kind) => `/games/${encodeURIComponent(gameId)}/${kind}`;

async function seal() {
  await changeOnce(`${gamePath(gameId)}/seal`, { method: "POST" });
  await reload();
}

// In this tab, since a phone blocks a new one that opens after the server has answered.
const openHandout = () => location.assign(documentAddress("handout"));

async function sealAndOpenHandout() {
  await seal();
  openHandout();
}

/** Nothing for a game that was never sealed, or that is altered: its verdict says so. */
function sealNotice() {
  const { seal: status, receipt } = shown().outline;
  if (status.state === "outgrown") return notice("", status.words);
  if (status.state !== "sealed") return null;
  const code = element("code", {}, receipt);
  return notice(
    "good",
    bold(t("Sealed."), " "),
    tParts("Receipt: {receipt}", { receipt: code }),
    soft(status.words),
  );
}

function closingActions() {
  const { seal: status, rulings, finished } = shown().outline;
  const canBeSealed = status.state === "none" || status.state === "outgrown";
  if (rulings.length === 0) {
    const isDue = finished || status.state === "outgrown";
    return canBeSealed && isDue ? [action(t("Seal the game"), seal)] : [];
  }
  if (!canBeSealed) return [action(t("Open the handout"), openHandout, "primary")];
  return [
    action(t("Seal and open the handout"), sealAndOpenHandout, "primary"),
    action(t("Handout without sealing"), openHandout),
  ];
}

export function closingSection() {
  const actions = closingActions();
  const buttons = actions.length > 0 ? row(actions) : null;
  return element("div", { className: "closing" }, sealNotice(), buttons);
}
