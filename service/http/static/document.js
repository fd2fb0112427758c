// Fetches a replay, a report, a handout or the standings, and replaces this page with it.

import { setAddress } from "./address.js";
import { hasStatus, request } from "./client.js";
import { byId, showMessage } from "./dom.js";
import { languageSwitch, listenToSwitch } from "./language-switch.js";
import { fetchShareToken, shareTokenInAddress } from "./sharing.js";
import { followSignOut, officialsToken, tokenOfPage } from "./tokens.js";
import { t } from "./translation.js";
import { messageOf } from "./words.js";

const [, , escapedId, kind] = location.pathname.split("/");

/** @param {string | null} token */
const fetchDocument = async (token, query = "") =>
  (await request(token, `/v1${location.pathname}${query}`)).text();

/** A finished game's replay gets an address that opens for anyone, and gives away no seat. */
async function fetchReplay() {
  const gameId = decodeURIComponent(escapedId);
  const shared = shareTokenInAddress();
  if (shared) {
    return fetchDocument(shared).catch((error) => {
      if (hasStatus(error, 401)) throw new Error(t("This link is not whole. Ask for it again."));
      if (hasStatus(error, 403))
        throw new Error(t("This game was reopened. Come back once it is over."));
      throw error;
    });
  }
  const token = tokenOfPage(gameId)();
  if (location.hash === `#${token}`) setAddress(location.pathname);
  const html = await fetchDocument(token);
  try {
    setAddress(`?share=${await fetchShareToken(token, gameId)}${location.hash}`);
  } catch (error) {
    if (!hasStatus(error, 409)) throw error; // An official's view of a game that is not over.
  }
  return html;
}

if (kind !== "replay") followSignOut();
try {
  const html = await (kind === "replay"
    ? fetchReplay()
    : fetchDocument(officialsToken(), location.search));
  document.open();
  document.write(html);
  document.close();
  const header = document.querySelector("body > header");
  if (header) header.append(languageSwitch);
  else (document.querySelector("main") ?? document.body).prepend(languageSwitch);
  listenToSwitch();
} catch (error) {
  showMessage(byId("trouble"), messageOf(error));
}
