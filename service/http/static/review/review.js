// A player's own review of their finished game. It is made of the workbench's parts.

import { currentAddress, setAddress } from "../address.js";
import { ask, askWith, gamePath, hasStatus } from "../client.js";
import { byId, byIdOfType, fill, notice } from "../dom.js";
import { spotsAt } from "../picker.js";
import { fetchShareToken, sharedLink, shareIn, shareTokenInAddress } from "../sharing.js";
import { addressParameters } from "../tokens.js";
import { t } from "../translation.js";
import { stepToComeBackTo } from "../workbench/branches.js";
import { picker, showingErrors } from "../workbench/controls.js";
import { setUpPage, tab } from "../workbench/page.js";
import { drawReview } from "../workbench/review.js";
import { drawTable } from "../workbench/stepping.js";
import { reopenTriedLine } from "../workbench/tried-line.js";
import { gameId, refAfter, seatsToken, show, shown, view } from "../workbench/view.js";
import { drawOwnTry, openOwnTry } from "./own-try.js";

/** @import { Mode } from "../workbench/view.js" */

function drawHeader() {
  document.title = t("{player} · Review", { player: view.seat });
  byId("title").textContent = t("{player} · Only you see this", { player: view.seat });
}

function tabs() {
  /** @param {Mode} mode */
  const open = (mode) => () => show({ mode, at: stepToComeBackTo(), tried: [] });
  return [
    tab("review", t("Review"), open("review")),
    tab("table", t("Steps"), open("table")),
    tab("try", t("Try a move"), openOwnTry),
  ];
}

function drawMode() {
  if (view.mode === "review") drawReview();
  else if (view.mode === "try") drawOwnTry();
  else drawTable();
}

/** @param {string} shareToken */
function share(shareToken) {
  const moment = refAfter(shown().stage.at);
  const isTrying = view.tried.length > 0;
  shareIn(byId("shared"), sharedLink(gameId, shareToken, moment, view.branch));
  if (isTrying)
    byId("shared").prepend(notice("", t("It opens the real game, without your tries.")));
}

/** @param {string} token */
async function openReview(token) {
  const address = addressParameters();
  /** @type {{ seat: string, finished: boolean }} */
  const { seat, finished } = await ask(gamePath(gameId));
  if (!finished) throw new Error(t("Your review opens once the game is over."));
  const shareToken = await fetchShareToken(token, gameId);
  // Whoever is sent this page's address then gets the replay, and nothing of the seat.
  setAddress(`?share=${shareToken}${address.has("at") ? new URL(currentAddress()).hash : ""}`);
  byId("share").onclick = () => share(shareToken);
  if (!(await reopenTriedLine({ seat }))) {
    const mode = address.has("at") && !address.has("mode") ? "table" : "review";
    await show({
      mode,
      seat,
      branch: address.get("line") ?? "main",
      at: address.get("at") ?? "end",
    });
  }
  byId("share").hidden = false;
}

/** For whoever has this page's address, and not the seat's link. */
function leaveForTheReplay() {
  const shareToken = shareTokenInAddress();
  if (!shareToken) throw new Error(t("Open your seat's link, and then tap Review."));
  const address = addressParameters();
  const line = address.get("line") ?? undefined;
  location.replace(sharedLink(gameId, shareToken, address.get("at") ?? "start", line));
}

setUpPage({ drawHeader, tabs, drawMode, notices: (ofTheStep) => ofTheStep });
byId("board").onclick = ({ target }) => picker.tap(spotsAt(target));
askWith(() => seatsToken);
if (seatsToken) {
  byIdOfType("to-table", HTMLAnchorElement).href =
    `/games/${encodeURIComponent(gameId)}#${seatsToken}`;
} else {
  fill(byId("to-table"));
}
showingErrors(async () => {
  try {
    await (seatsToken ? openReview(seatsToken) : leaveForTheReplay());
  } catch (error) {
    if (!hasStatus(error, 401) || !shareTokenInAddress()) throw error;
    leaveForTheReplay(); // The seat's link was replaced.
  }
});
