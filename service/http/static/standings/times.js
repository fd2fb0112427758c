// Times as the reader's own clock shows them.

import { pageLanguage, t } from "../translation.js";

/** @param {Date} time */
export function timeInWords(time) {
  // English names the month, since its readers do not agree on whether the day comes first.
  const isEnglish = pageLanguage === "en";
  return time.toLocaleString(isEnglish ? "en-GB" : pageLanguage, {
    day: isEnglish ? "numeric" : "2-digit",
    month: isEnglish ? "short" : "2-digit",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {Date} time */
export const asOf = (time) => t("As of {time}.", { time: timeInWords(time) });
