// The switch of languages. The choice is a cookie, since the server words a page before any script
// runs. service/http/language.py reads it.

import { byId } from "./dom.js";
import { pageLanguage, t } from "./translation.js";

const A_YEAR = 365 * 24 * 60 * 60;
const LOSES_TEXT = t(
  "The page is loaded anew, so what you have entered and not kept may be lost. Change the language now?",
);

export const languageSwitch = byId("language");

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedInto = new Set();
addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)
    typedInto.add(target);
});

const hasTypedText = () => [...typedInto].some((field) => field.offsetParent && field.value);

/** Call it again after `document.open`, which takes every listener away. */
export function listenToSwitch() {
  const choice = /** @type {HTMLSelectElement} */ (languageSwitch.querySelector("select"));
  choice.value = pageLanguage; // A browser may restore what was chosen before.
  choice.onchange = () => {
    if (hasTypedText() && !confirm(LOSES_TEXT)) {
      choice.value = pageLanguage;
      return;
    }
    // biome-ignore lint/suspicious/noDocumentCookie: iOS 15 has no cookieStore.
    document.cookie = `tablelog-language=${choice.value}; path=/; max-age=${A_YEAR}; samesite=lax`;
    location.reload();
  };
}

listenToSwitch();
