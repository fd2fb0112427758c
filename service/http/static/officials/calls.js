// The calls that wait for an official. They stand above every section, and keep themselves current.

import { ask, pause } from "../client.js";
import { bold, byId, element, fill, paragraph, soft } from "../dom.js";
import { capital, counted, gameAndPlayers, refInWords, tableName } from "../words.js";
import { workbenchLink } from "./sections.js";
import { updateChildren } from "./update.js";

/** @import { WaitingCall } from "../api.js" */

const POLL_MS = 1500;
const TIMEOUT_MS = 10_000;
const TITLE = document.title;

/** @param {WaitingCall} call */
const keyOf = (call) => `${call.id} ${call.number}`;

/**
 * @param {WaitingCall} call
 * @param {string} now By the server's clock, which has set the call's time too.
 */
function waitingTime({ at }, now) {
  const minutes = Math.floor((Date.parse(now) - Date.parse(at ?? now)) / 60_000);
  return minutes > 0 ? `${counted(minutes, "minute")} ago` : "just now";
}

/** @param {WaitingCall & { since: string }} call */
function callItem(call) {
  const href = workbenchLink(call.id, { mode: "rule", at: call.about ?? "end" });
  const about = call.about ? `, about ${refInWords(call.about)}` : "";
  return element(
    "a",
    { href, className: "notice bad call" },
    paragraph(bold(`${call.by} calls: ${capital(tableName(call)) || gameAndPlayers(call)}`)),
    element("p", { className: "words" }, call.text),
    soft(`${capital(call.since)}${about}. Tap to answer it.`),
  );
}

/**
 * Never ends. The longest wait comes first.
 * @param {() => unknown} onChange Called when a call comes or is answered.
 */
export async function followCalls(onChange) {
  let known = "";
  while (true) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
    try {
      /** @type {{ calls: WaitingCall[], now: string }} */
      const { calls, now } = await ask("/v1/calls", { signal: stop.signal });
      const shown = calls.map((call) => ({ ...call, since: waitingTime(call, now) }));
      updateChildren(byId("waiting-calls"), shown, keyOf, callItem);
      fill(byId("calls-note"), calls.length > 1 ? `${calls.length} calls wait.` : null);
      document.title = calls.length > 0 ? `(${calls.length}) ${TITLE}` : TITLE;
      const keys = calls.map(keyOf).join();
      if (keys !== known) onChange();
      known = keys;
    } catch {
      fill(byId("calls-note"), "New calls cannot be fetched just now. Trying again…");
    }
    clearTimeout(timer);
    await pause(POLL_MS);
  }
}
