// The workbench: one game, to look at, record, rule on and try other moves in.

import { currentAddress } from "../address.js";
import { ask } from "../client.js";
import { copyToClipboard, showLinkToCopyByHand } from "../clipboard.js";
import { capital, inContext, t } from "../translation.js";
import { reopenTriedLine } from "./tried-line.js";
import { catchUp, finishUnansweredTap, lockNotice } from "./recorder.js";
import { byId, fill, notice, row } from "../dom.js";
import { spotsAt } from "../picker.js";
import { inTab } from "../storage.js";
import {
  addressParameters,
  followSignOut,
  officialsToken,
  takeTokenFromAddress,
} from "../tokens.js";
import { gameAndPlayers, tableName } from "../words.js";
import { startTrying, stepToComeBackTo } from "./branches.js";
import { action, isBoardInView, picker, showingErrors } from "./controls.js";
import { drawHosted } from "./hosted.js";
import { drawOverview } from "./overview.js";
import { setUpPage, tab } from "./page.js";
import { drawRecord, drawSetting, tapToRecord, tapToSet } from "./record.js";
import { drawReview } from "./review.js";
import { drawRuling } from "./rule.js";
import { drawTable } from "./stepping.js";
import { drawTry, offerLegalMoves } from "./try.js";
import { redraw, refOfFinding, show, shown, view } from "./view.js";

/** @import { Service } from "../api.js" */
/** @import { Mode } from "./view.js" */

const COPIED_MS = 2000;
const IS_A_POSITION = /^(start|end|r\d+(\.\d+[a-z]*)?)$/;

/** @type {Record<Mode, () => void>} */
const DRAW_MODE = {
  table: drawTable,
  game: drawOverview,
  record: drawRecord,
  set: drawSetting,
  move: drawHosted,
  rule: drawRuling,
  try: drawTry,
  review: drawReview,
};

/**
 * @param {string} name
 * @returns {name is Mode}
 */
const isMode = (name) => Object.keys(DRAW_MODE).includes(name);

/** @param {Mode} mode */
const showEndOfGame = (mode) => show({ mode, branch: "main", at: "end", tried: [] });

async function openRuleTab() {
  const at = view.branch === "main" ? stepToComeBackTo() : "end";
  await show({ mode: "rule", branch: "main", at, tried: [] });
}

async function openTryTab() {
  if (view.mode === "try") redraw();
  else if (view.mark && view.tried.length > 0)
    await show({ mode: "try" }); // From a better line.
  else await startTrying();
}

function tabs() {
  const { hosted, finished } = shown().outline;
  const here = () => ({ at: stepToComeBackTo(), tried: [] });
  const made = [
    tab("table", t(inContext("workbench tab", "Table")), () => show({ mode: "table", ...here() })),
    tab("game", t(inContext("workbench tab", "Game")), () =>
      show({ mode: "game", ...here(), branch: view.branch }),
    ),
  ];
  if (!hosted)
    made.push(
      tab("record", t(inContext("workbench tab", "Record")), () => showEndOfGame("record")),
    );
  else if (!finished)
    made.push(tab("move", t(inContext("workbench tab", "Move")), () => showEndOfGame("move")));
  made.push(
    tab("rule", t(inContext("workbench tab", "Rule")), openRuleTab),
    tab("try", t(inContext("workbench tab", "Try")), openTryTab),
    tab("review", t(inContext("workbench tab", "Review")), () =>
      show({ mode: "review", ...here() }),
    ),
  );
  return made;
}

/** What can be done about a finding at this step that no ruling has dealt with. */
function findingActions() {
  if (view.branch !== "main") return null;
  const { stage, outline } = shown();
  const finding = outline.findings.find((each) => !each.ruling && refOfFinding(each) === stage.ref);
  if (!finding) return null;
  const rule = () => show({ mode: "rule", at: stage.ref });
  const replace = () => offerLegalMoves(stage.ref);
  const actions = row(action(t("Rule on it"), rule));
  if (finding.ref === finding.step) actions.append(action(t("Legal moves instead"), replace));
  return actions;
}

function drawHeader() {
  const { outline } = shown();
  document.title = tableName(outline.about) || gameAndPlayers(outline);
  byId("title").textContent = tableName(outline.about) || capital(outline.game);
  byId("kept-in").textContent = outline.file
    ? t("Each change that you confirm is kept in {file}.", { file: outline.file })
    : t("Each change that you confirm is kept in your store.");
}

function copyLink() {
  if (!copyToClipboard(currentAddress())) {
    const holder = notice("");
    byId(isBoardInView() ? "notices" : "panel").prepend(holder);
    showLinkToCopyByHand(holder, currentAddress());
    return;
  }
  fill(byId("copy"), t("Copied"));
  setTimeout(() => fill(byId("copy"), t("Copy link")), COPIED_MS);
}

/** Opens where the address says, or at the first open finding. */
async function openGame() {
  if (await reopenTriedLine()) return;
  const address = addressParameters();
  const asked = address.get("mode") ?? "";
  const mode = isMode(asked) ? asked : "table";
  const branch = address.get("line") ?? "main";
  if (mode === "record" || mode === "set") return show({ mode });

  const at = address.get("at") ?? "end";
  await show({ mode, branch, at, about: mode === "rule" && !IS_A_POSITION.test(at) ? at : "" });
  if (mode !== "table" || branch !== "main" || address.has("at")) return;
  const finding = shown().outline.findings.find(({ ruling }) => !ruling);
  if (finding) await show({ at: refOfFinding(finding) });
}

/** Only `tablelog open` has more than one place to keep a change in. */
async function showWhereChangesAreKept() {
  /** @type {Service} */
  const service = await ask("/v1/service");
  byId("kept-in").hidden = !service.private;
}

setUpPage({
  drawHeader,
  tabs,
  drawMode: () => DRAW_MODE[view.mode](),
  notices: (ofTheStep) => [lockNotice(), ofTheStep, ofTheStep.length > 0 ? findingActions() : null],
});
byId("board").onclick = ({ target }) => {
  if (view.mode === "set") tapToSet(spotsAt(target));
  else if (view.mode === "record") tapToRecord(spotsAt(target));
  else picker.tap(spotsAt(target));
};
byId("copy").onclick = copyLink;
addEventListener("focus", catchUp);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

takeTokenFromAddress();
followSignOut();
if (officialsToken()) {
  showingErrors(() => openGame().then(finishUnansweredTap));
  showingErrors(showWhereChangesAreKept);
} else {
  inTab.set("wanted", location.hash); // The sign-in then comes back to this game.
  location.replace("/");
}
