// The read-only link to a tournament's standings, for the hall's screen and for phones.

import { ask } from "../client.js";
import { copyToClipboard, selectWholeField } from "../clipboard.js";
import { button, element, fill, folded, notice, row, soft } from "../dom.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";

/** @import { HallLink } from "../api.js" */

/** @param {HallLink} share */
function drawLink({ link, qr, is_local }) {
  const field = element("input", {
    value: link,
    readOnly: true,
    "aria-label": t("The hall's link"),
  });
  const copy = button(t("Copy"), () => {
    const isCopied = copyToClipboard(link);
    fill(copy, isCopied ? t("Copied") : t("Copy by hand"));
    if (!isCopied) selectWholeField(field);
  });
  const onlyHere = notice(
    "bad",
    t(
      "This link works only on this computer, since the server was started for it alone. “Running a tournament” in the manual says how to open it to phones.",
    ),
  );
  return [
    is_local ? onlyHere : null,
    soft(t("Anyone may have this link. It shows the standings of all rounds, and nothing else.")),
    element("img", { src: qr, alt: t("The QR code of the hall's link") }),
    row(field, copy),
    element("a", { href: link, target: "_blank", className: "target" }, t("Open the hall's page")),
  ];
}

/**
 * The link is fetched when the section is opened.
 * @param {string} tournament
 */
export function hallLinkSection(tournament) {
  const holder = element("div", { className: "hall-link" });
  const section = folded(t("Show in the hall"), holder);
  section.ontoggle = async () => {
    if (!section.open) return;
    if (!tournament) return fill(holder, soft(t("Only a tournament with a name can be shown.")));
    const query = new URLSearchParams({ tournament, address: location.origin });
    try {
      fill(holder, drawLink(await ask(`/v1/hall/link?${query}`)));
    } catch (error) {
      fill(holder, notice("bad", messageOf(error)));
    }
  };
  return section;
}
