// What the server says of a result: that it is kept, or that it clashes with another.

import { RequestError } from "../client.js";
import { bold, element, notice, paragraph, soft } from "../dom.js";
import { capital, t } from "../translation.js";
import { workbenchLink } from "./sections.js";

/** @import { Confirmation } from "../api.js" */
/** @import { Child } from "../dom.js" */

const MOST_LINKS = 5;

/**
 * @param {{ counts: boolean, why: string }} result
 */
export const whetherItCounts = ({ counts, why }) =>
  element("p", { className: counts ? "" : "disputed" }, why);

/**
 * What was read, and whether it counts.
 * @param {Confirmation} confirmation
 * @param {Child} title
 */
export function confirmationLines(confirmation, title) {
  return [
    paragraph(bold(title)),
    paragraph(confirmation.totals),
    whetherItCounts(confirmation),
    confirmation.remarks.map((remark) => soft(remark)),
  ];
}

/** @param {unknown} error */
export const clashOf = (error) => (error instanceof RequestError ? error.problem.clash : undefined);

/**
 * The server's sentence, the ways on, and links to the results that came first.
 * @param {unknown} error
 * @param {Child[]} waysOn
 */
export function refusalNotice(error, ...waysOn) {
  const links = (clashOf(error)?.games ?? [])
    .slice(0, MOST_LINKS)
    .map(({ id, title }) =>
      element(
        "a",
        { href: workbenchLink(id), className: "target" },
        title ? t("Open {game}", { game: title }) : t("Open the first"),
      ),
    );
  const sentence = error instanceof Error ? capital(error.message) : "";
  const ways = element("div", { className: "ways" }, waysOn, links);
  return notice("bad", element("p", { role: "alert" }, sentence), ways);
}
