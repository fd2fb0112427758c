// Signing out. It erases what only this browser has, so it is never done unawares.

import { notice } from "../dom.js";
import { inBrowser, inTab } from "../storage.js";
import { eraseOfficialsValues, leavePage, officialsToken, officialsValues } from "../tokens.js";
import { listed, plural, t } from "../translation.js";

/** @typedef {Record<string, string>} Values Texts by name, as they are stored. */
/** @typedef {{ browser: Values, tab: Values }} Belongings */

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
  if (tables > 0)
    parts.push(
      plural("the seat links of {count:,} table", "the seat links of {count:,} tables", {
        count: tables,
      }),
    );
  if (drafts > 0)
    parts.push(plural("{count:,} unsent draft", "{count:,} unsent drafts", { count: drafts }));
  const comfort = tables > 0 ? t("The links that players already have keep working.") : "";
  return { loss: listed(parts), comfort };
}

/** @param {string[]} sentences Empty ones are left out. */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

export function askAndSignOut() {
  const { loss, comfort } = lossInWords(belongings());
  const warning = t("Signing out erases {loss}, which only this browser can show.", { loss });
  if (loss && !confirm(joined(warning, comfort, t("Sign out?")))) return;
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
  const text = joined(
    t("You were signed out, since the server no longer takes the token that you signed in with."),
    loss &&
      t("Sign in here to keep {loss}, which closing or reloading this page erases.", { loss }),
    comfort,
  );
  return { news: notice("bad", text), giveBack };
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
