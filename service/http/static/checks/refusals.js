// A check that was not kept: why, and the buttons that answer the server's question.

import { RequestError } from "../client.js";
import { button } from "../dom.js";
import { clashOf, refusalNotice } from "../officials/outcomes.js";
import { t } from "../translation.js";

const EARLIER = {
  replace: t("It takes the place of the earlier one"),
  keep: t("It is another move"),
};

/**
 * @param {unknown} error
 * @param {object} ways
 * @param {(agreed: object) => unknown} ways.keepAgain With these further fields.
 * @param {(id: string) => boolean} ways.canJoin
 * @param {(id: string) => unknown} ways.join
 */
export function whyNotKept(error, { keepAgain, canJoin, join }) {
  const { earlier = [], overturn = false } = error instanceof RequestError ? error.problem : {};
  const buttons = earlier.map((way) => button(EARLIER[way], () => keepAgain({ earlier: way })));
  if (overturn) {
    buttons.push(button(t("Overturn it, and keep the check"), () => keepAgain({ overturn })));
  }
  for (const { id, title } of clashOf(error)?.games ?? []) {
    if (canJoin(id)) {
      const label = title ? t("Keep it in {game}", { game: title }) : t("Keep it in that game");
      buttons.push(button(label, () => join(id), "primary"));
    }
  }
  return refusalNotice(error, buttons);
}
