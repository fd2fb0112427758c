// The calls that wait for an official. They stand above every section, and keep themselves current.

import { ask, gamePath, pause } from "../client.js";
import { bold, button, byId, element, fill, paragraph, showMessage, soft } from "../dom.js";
import { capital, plural, t } from "../translation.js";
import { gameAndPlayers, messageOf, refInWords, tableName } from "../words.js";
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
  return minutes > 0
    ? plural("{count:,} minute ago", "{count:,} minutes ago", { count: minutes })
    : t("just now");
}

/** @param {WaitingCall} call */
function onMyWayButton(call) {
  const made = button(t("On my way"), async () => {
    try {
      await ask(`${gamePath(call.id)}/calls/${call.number}/heard`, { method: "POST" });
      made.disabled = true;
    } catch (error) {
      showMessage(
        byId("trouble"),
        t("{name} was not told. {why}", { name: call.by, why: messageOf(error) }),
      );
    }
  });
  return made;
}

/** @param {WaitingCall & { since: string }} call */
function callItem(call) {
  const place = { mode: "rule", at: call.about ?? "end", claim: String(call.number) };
  const table = capital(tableName(call)) || gameAndPlayers(call);
  const when = call.about
    ? t("{since:capital}, about {moment}.", { since: call.since, moment: refInWords(call.about) })
    : `${capital(call.since)}.`;
  const link = element(
    "a",
    { href: workbenchLink(call.id, place) },
    paragraph(bold(t("{name} calls: {table}", { name: call.by, table }))),
    element("p", { className: "words" }, call.text),
    soft(when, call.heard ? [" ", t("An official is on their way.")] : null),
  );
  const className = `notice call ${call.heard ? "claim" : "bad"}`;
  return element("div", { className }, link, call.heard ? null : onMyWayButton(call));
}

/**
 * Never ends. The longest wait comes first, but those that an official is going to come last.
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
      shown.sort((a, b) => Number(a.heard) - Number(b.heard));
      updateChildren(byId("waiting-calls"), shown, keyOf, callItem);
      fill(
        byId("calls-note"),
        calls.length > 1
          ? plural(
              "{count} call waits. Tap it to answer it.",
              "{count} calls wait. Tap one to answer it.",
              { count: calls.length },
            )
          : null,
      );
      document.title = calls.length > 0 ? `(${calls.length}) ${TITLE}` : TITLE;
      const keys = calls.map(keyOf).join();
      if (keys !== known) onChange();
      known = keys;
    } catch {
      fill(byId("calls-note"), t("New calls cannot be fetched just now. Trying again…"));
    }
    clearTimeout(timer);
    await pause(POLL_MS);
  }
}
