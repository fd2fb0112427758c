// The switch of languages. The choice is a cookie, since the server words a page before any script
// runs. service/http/language.py reads it.

import { byId } from "./dom.js";
import { pageLanguage } from "./translation.js";

const A_YEAR = 365 * 24 * 60 * 60;

export const languageSwitch = byId("language");

/** Call it again after `document.open`, which takes every listener away. */
export function listenToSwitch() {
  const choice = /** @type {HTMLSelectElement} */ (languageSwitch.querySelector("select"));
  choice.value = pageLanguage; // A browser may restore what was chosen before.
  choice.onchange = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: iOS 15 has no cookieStore.
    document.cookie = `tablelog-language=${choice.value}; path=/; max-age=${A_YEAR}; samesite=lax`;
    location.reload();
  };
}

listenToSwitch();
