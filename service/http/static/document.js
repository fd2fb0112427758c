// Fetches a replay, a report, a handout or the standings with this tab's token, and replaces this page with it.

import { setAddress } from "./address.js";
import { request } from "./client.js";
import { byId, showMessage } from "./dom.js";
import { followSignOut, officialsToken, tokenOfPage } from "./tokens.js";
import { messageOf } from "./words.js";

const [, , gameId, kind] = location.pathname.split("/");
const token = kind === "replay" ? tokenOfPage(decodeURIComponent(gameId))() : officialsToken();
if (kind !== "replay") followSignOut();
if (location.hash === `#${token}`) setAddress(location.pathname);
try {
  const response = await request(token, `/v1${location.pathname}${location.search}`);
  const html = await response.text();
  document.open();
  document.write(html);
  document.close();
} catch (error) {
  showMessage(byId("trouble"), messageOf(error));
}
