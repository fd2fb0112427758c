// Changes to the lines of a real table. Each is stored before the page shows it.

import { change } from "../changes.js";
import { ask, gamePath, hasCode, hasStatus, newKey, pause } from "../client.js";
import { byId, notice, row, showMessage, soft } from "../dom.js";
import { inTab } from "../storage.js";
import { t } from "../translation.js";
import { action } from "./controls.js";
import { forgetDrafts } from "./drafts.js";
import { CHANGED_ELSEWHERE, gameId, hasMovedOn, reload, show, shown, view } from "./view.js";

/** @import { StoredLine, WrittenLine } from "../api.js" */
/** @import { Mode } from "./view.js" */

/**
 * @typedef {object} Tap
 * @property {string} route
 * @property {object} body It names the game as it was shown, so it fits no other.
 * @property {string} key
 * @property {Mode} mode In which the game is shown afterwards.
 */

const UNANSWERED = `unanswered tap ${gameId}`;
const RETRY_MS = 1000;
const MOVED_ON = t(
  "The game was changed elsewhere, so your tap was not written down. This is the game as it now stands. Tap again if it is still missing.",
);
// A file does not remember its requests across a restart, so the server cannot say which it was.
const PERHAPS_STORED = t(
  "The answer to your last tap was lost, and the game has changed since. Nothing was written twice. Look at the last line before you go on.",
);

let isSending = false;

/**
 * All that one tap writes down. One undo takes it back.
 * @param {string[]} texts
 * @param {Mode} [mode]
 */
export const addLines = (texts, mode = "record") => tap("lines", { lines: texts }, mode);

/**
 * @param {number} number
 * @param {string[]} texts None to delete the line.
 */
export function replaceLine(number, texts, mode = view.mode) {
  return tap(`lines/${number}/replace`, { lines: texts }, mode);
}

/**
 * @param {number} number Of the line that they go in above.
 * @param {string[]} texts
 */
export function insertLines(number, texts) {
  return tap(`lines/${number}/insert`, { lines: texts }, view.mode);
}

/** @returns {HTMLElement[]} */
export function undoButtons() {
  const { recording } = shown().outline;
  const buttons = [];
  if (recording?.can_undo) buttons.push(action(t("Undo"), () => tap("undo", {}, view.mode)));
  if (recording?.can_redo) buttons.push(action(t("Redo"), () => tap("redo", {}, view.mode)));
  return buttons;
}

/** @param {number} number */
export async function storedLine(number) {
  const { receipt } = shown().outline;
  /** @type {StoredLine} */
  const stored = await ask(`${gamePath(gameId)}/lines/${number}`).catch(async (error) => {
    await catchUp(); // The line may be gone, or the game locked.
    throw error;
  });
  if (stored.receipt === receipt && shown().outline.receipt === receipt) return stored;
  await reload({ at: "end" });
  throw new Error(CHANGED_ELSEWHERE);
}

/** In Record, says why there is no Undo, and leads to what can be done instead. */
export function lockNotice() {
  const { recording } = shown().outline;
  if (!(recording && isRecording())) return null;
  const why = recording.locked ?? (recording.lines.length === 0 ? recording.fixed : null);
  if (!why) return null;
  const about = recording.signed ? "result" : "";
  const rule = () => show({ mode: "rule", at: "end", about });
  return notice("", why, row(action(about ? t("Correct the result") : t("Make a ruling"), rule)));
}

const isRecording = () => view.mode === "record" || view.mode === "set";

/** For a tab that comes back into view. It draws nothing unless the game has changed. */
export async function catchUp() {
  // A half-typed claim or ruling stays. The server checks it against the game as it then is.
  const isTyping = !isRecording() && byId("panel").querySelector("form");
  if (document.hidden || isSending || isTyping) return;
  try {
    if (!(await hasMovedOn()) || isSending) return;
    const at = isRecording() ? "end" : view.at;
    await reload({ at, tried: [], news: notice("", CHANGED_ELSEWHERE) });
  } catch {
    // Nobody asked for this. The next tap says what is wrong.
  }
}

/** A tap that a reload has cut off is sent again. Its key makes it act once. */
export async function finishUnansweredTap() {
  const unanswered = inTab.get(UNANSWERED);
  if (unanswered) await send(JSON.parse(unanswered), true);
}

/**
 * @param {string} route
 * @param {object} body
 * @param {Mode} mode
 * @returns {Promise<boolean>} Whether it was stored.
 */
async function tap(route, body, mode) {
  if (isSending) return false;
  const { version, receipt } = shown().outline;
  return send({ route, body: { ...body, version, receipt }, key: newKey(), mode }, false);
}

/**
 * @param {Tap} sent
 * @param {boolean} isRepeat
 */
async function send(sent, isRepeat) {
  let mayHaveArrived = isRepeat;
  /** @param {string} text */
  const onWait = (text) => {
    mayHaveArrived = true;
    showMessage(byId("trouble"), text);
  };
  const before = shown().outline.recording?.lines;
  setSending(sent);
  try {
    await change(`${gamePath(gameId)}/${sent.route}`, sent.body, onWait, sent.key);
    forgetDrafts();
    await showEnd(sent.mode, null);
    if (sent.route !== "lines" && view.mode === "record") tellWhatChanged(before ?? []);
    return true;
  } catch (error) {
    if (!hasCode(error, "stale")) throw error;
    await showEnd(sent.mode, notice("bad", mayHaveArrived ? PERHAPS_STORED : MOVED_ON));
    return false;
  } finally {
    setSending(null);
  }
}

/**
 * An undo or an edit may change a line far above the position that is shown.
 * @param {WrittenLine[]} before
 */
function tellWhatChanged(before) {
  const gone = before.map(({ words }) => words);
  const come = (shown().outline.recording?.lines ?? []).map(({ words }) => words);
  while (gone.length > 0 && gone[0] === come[0]) {
    gone.shift();
    come.shift();
  }
  while (gone.length > 0 && gone[gone.length - 1] === come[come.length - 1]) {
    gone.pop();
    come.pop();
  }
  if (gone.length + come.length === 0) return;
  const told = notice(
    "",
    come.length > 0 ? t("Written down: {lines:sentences}", { lines: come }) : null,
    gone.length > 0 ? soft(t("Taken out: {lines:sentences}", { lines: gone })) : null,
  );
  byId("notices").prepend(told);
  byId("stage").scrollTop = 0;
}

/** @param {Tap | null} sent */
function setSending(sent) {
  isSending = sent !== null;
  document.body.classList.toggle("sending", isSending);
  if (sent) inTab.set(UNANSWERED, JSON.stringify(sent));
  else inTab.remove(UNANSWERED);
}

/**
 * It waits for the server, since the position before the tap would invite the same tap again.
 * @param {Mode} mode
 * @param {HTMLElement | null} news
 */
async function showEnd(mode, news) {
  while (true) {
    try {
      return await reload({ mode, branch: "main", at: "end", tried: [], news });
    } catch (error) {
      if (!hasStatus(error, 0)) throw error;
      showMessage(byId("trouble"), t("The server does not answer. Still trying…"));
      await pause(RETRY_MS);
    }
  }
}
