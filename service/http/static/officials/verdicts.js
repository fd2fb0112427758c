// A game's verdict and open claims, in the words that the lists show and the search finds.

import { inContext, plural, t } from "../translation.js";

/** @type {Partial<Record<string, string>>} */
const VERDICTS = {
  altered: t(inContext("verdict", "altered")),
  damaged: t(inContext("verdict", "damaged")),
  illegal: t(inContext("verdict", "illegal")),
  legal: t(inContext("verdict", "legal")),
  ruled: t(inContext("verdict", "ruled")),
  unfinished: t(inContext("verdict", "unfinished")),
  unproven: t(inContext("verdict", "unproven")),
  unreadable: t(inContext("verdict", "unreadable")),
};

/** @param {string} verdict */
export const verdictInWords = (verdict) => VERDICTS[verdict] ?? verdict;

/** @param {number} count */
export const openClaimsInWords = (count) =>
  plural("{count:,} open claim", "{count:,} open claims", { count });
