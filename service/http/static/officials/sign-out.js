// Signing out. It erases what only this browser has, so it is never done unawares.

import { notice } from "../dom.js";
import { inBrowser, inTab } from "../storage.js";
import { eraseOfficialsValues, leavePage, officialsToken, officialsValues } from "../tokens.js";
import { counted } from "../words.js";

/** @typedef {Record<string, string>} Values Texts by name, as they are stored. */
/** @typedef {{ browser: Values, tab: Values }} Belongings */

const LINKS_KEEP_WORKING = "The links that players already have keep working.";

/** @returns {Belongings} */
const belongings = () => ({ browser: officialsValues(inBrowser), tab: officialsValues(inTab) });

/**
 * A field that was emptied again, or a line with no tried move, leaves a draft with nothing in it.
 * @param {string} stored
 */
function holdsWork(stored) {
  const draft = JSON.parse(stored);
  if (typeof draft === "string") return draft.trim() !== "";
  return Object.keys(draft?.drafts ?? draft?.trying?.tried ?? draft ?? {}).length > 0;
}

/**
 * `loss` reads as "the seat links of 2 tables and 1 unsent draft", and is empty if there is none.
 * @param {Belongings} belongings
 */
function lossInWords({ browser, tab }) {
  const values = [...Object.entries(browser), ...Object.entries(tab)];
  const tables = values.filter(([name]) => name.startsWith("links ")).length;
  const drafts = values.filter(
    ([name, stored]) => name.startsWith("official's draft: ") && holdsWork(stored),
  ).length;
  const parts = [];
  if (tables > 0) parts.push(`the seat links of ${counted(tables, "table")}`);
  if (drafts > 0) parts.push(counted(drafts, "unsent draft"));
  return { loss: parts.join(" and "), comfort: tables > 0 ? ` ${LINKS_KEEP_WORKING}` : "" };
}

export function askAndSignOut() {
  const { loss, comfort } = lossInWords(belongings());
  const question = `Signing out erases ${loss}, which only this browser can show.${comfort} Sign out?`;
  if (loss && !confirm(question)) return;
  eraseOfficialsValues(inBrowser);
  leavePage();
}

/**
 * For when the server no longer takes the token. The page is loaded anew, so that it shows nothing
 * of the store, and the history entry carries the belongings over to `holdUntilSignIn`.
 */
export function signOutRefusedToken() {
  if (history.state?.held) return; // Another request was refused first.
  if (!officialsToken()) return leavePage(); // Another tab was.
  history.replaceState({ held: belongings() }, "");
  eraseOfficialsValues(inBrowser);
  eraseOfficialsValues(inTab);
  location.reload();
}

/**
 * Keeps what a refused token left behind in this page's memory, where only a sign-in gets at it.
 * @returns {{ news: HTMLElement | null, giveBack: () => void }}
 */
export function holdUntilSignIn() {
  /** @type {Belongings | undefined} */
  const held = history.state?.held;
  if (!held) return { news: null, giveBack() {} };
  history.replaceState(null, "");
  const { loss, comfort } = lossInWords(held);

  /** @param {BeforeUnloadEvent} event */
  function askBeforeLeaving(event) {
    event.preventDefault();
    event.returnValue = true; // Older browsers ask only for this.
  }

  function giveBack() {
    if (!held) return;
    removeEventListener("beforeunload", askBeforeLeaving);
    removeEventListener("storage", reloadIfSignedIn);
    putBack(inBrowser, held.browser);
    putBack(inTab, held.tab);
  }

  /** In another tab. */
  function reloadIfSignedIn() {
    if (!officialsToken()) return;
    giveBack();
    location.reload();
  }

  addEventListener("storage", reloadIfSignedIn);
  if (loss) addEventListener("beforeunload", askBeforeLeaving);
  const news = notice(
    "bad",
    "You were signed out, since the server no longer takes the token that you signed in with.",
    loss && ` Sign in here to keep ${loss}, which closing or reloading this page erases.${comfort}`,
  );
  return { news, giveBack };
}

/**
 * What is stored by now, such as the new token, is newer and stays.
 * @param {typeof inBrowser} shelf
 * @param {Values} values
 */
function putBack(shelf, values) {
  for (const [name, text] of Object.entries(values)) {
    if (shelf.get(name) === null) shelf.set(name, text);
  }
}
