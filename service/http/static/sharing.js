// A link to a moment of a finished game. It opens the replay for anyone, and holds no seat's token.

import { gamePath, request } from "./client.js";
import { copyToClipboard, selectWholeField } from "./clipboard.js";
import { button, element, fill, paragraph, row } from "./dom.js";
import { t } from "./translation.js";

/**
 * @param {string | null} token A seat's, or the officials'.
 * @param {string} gameId
 * @returns {Promise<string>}
 */
export async function fetchShareToken(token, gameId) {
  const answer = await (await request(token, `${gamePath(gameId)}/share`)).json();
  return answer.token;
}

export const shareTokenInAddress = () => new URLSearchParams(location.search).get("share");

/**
 * @param {string} gameId
 * @param {string} shareToken
 * @param {string} moment A step's ref, "start" or "end".
 */
export function sharedLink(gameId, shareToken, moment, line = "main") {
  const place = line === "main" ? moment : `${line}@${moment}`;
  const path = `/games/${encodeURIComponent(gameId)}/replay?share=${shareToken}#${place}`;
  return new URL(path, location.href).href;
}

/**
 * Copies the link, and shows it too. It must be called in the tap itself, or Safari refuses.
 * @param {HTMLElement} holder
 * @param {string} link
 */
export function shareIn(holder, link) {
  const field = element("input", { readOnly: true, value: link, "aria-label": t("The link") });
  const close = button(t("Close"), () => {
    holder.hidden = true;
  });
  const isCopied = copyToClipboard(link);
  const news = isCopied ? t("The link is copied.") : t("Copy this link.");
  const meaning = t(
    "It shows the game with all its cards, but nobody's marks or words, and gives no seat.",
  );
  fill(holder, paragraph(`${news} ${meaning}`), row(field, close));
  holder.classList.add("shared");
  holder.hidden = false;
  if (!isCopied) selectWholeField(field);
}
