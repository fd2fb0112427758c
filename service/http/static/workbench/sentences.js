// Claims, rulings, branches and tried moves, in words.

import { folded, list } from "../dom.js";
import { plural, t } from "../translation.js";
import { refInWords } from "../words.js";

/** @import { Branch, Claim, Ruling } from "../api.js" */
/** @import { TriedStep } from "./view.js" */

/** @param {Claim} claim */
export function describeClaim({ number, by, text, about, open, answered_by: rulings }) {
  const claim = about
    ? t("Claim {number}, by {player}, about {line}: {text}", {
        number,
        player: by,
        line: refInWords(about),
        text,
      })
    : t("Claim {number}, by {player}: {text}", { number, player: by, text });
  if (open) return t("{claim} (open)", { claim });
  return plural(
    "{claim} (answered by ruling {rulings:commas})",
    "{claim} (answered by rulings {rulings:commas})",
    { claim, rulings, count: rulings.length },
  );
}

/** @param {Ruling} ruling */
export function describeRuling({ number, words, effect, by, reason, overturned_by: overturnedBy }) {
  const sentences = [t("Ruling {number}: {decision}", { number, decision: words })];
  if (effect) sentences.push(effect);
  sentences.push(`(${by}: ${reason})`);
  if (overturnedBy) sentences.push(t("Overturned by ruling {number}.", { number: overturnedBy }));
  return sentences.join(" ");
}

/** @param {number} count */
export const movesByABot = (count) =>
  plural("{count} move by a bot.", "{count} moves by a bot.", { count });

/** @param {string} words */
const byABot = (words) => t("{move} (a bot)", { move: words });

/** @param {TriedStep[]} tried */
export function triedList(tried) {
  const items = tried.map(({ words = "", by_a_bot }) => (by_a_bot ? byABot(words) : words));
  return folded(
    plural("{count} step tried", "{count} steps tried", { count: items.length }),
    list(items),
  );
}

/** @param {Branch} branch */
export function describeBranch({ parent, fork, totals, finished, by_bots: botMoves }) {
  const from = refInWords(fork);
  const sentences = [
    parent === "main"
      ? t("From {step}.", { step: from })
      : t("From {branch}, {step}.", { branch: parent, step: from }),
    finished ? t("It ends {totals}.", { totals }) : t("Unfinished, at {totals}.", { totals }),
  ];
  if (botMoves > 0) sentences.push(movesByABot(botMoves));
  return sentences.join(" ");
}
