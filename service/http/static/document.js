// Fetches a replay or a report with this tab's token, and replaces this page with it.

import { request } from "./client.js";
import { byId, showMessage } from "./dom.js";
import { officialsToken, tokenOfPage } from "./tokens.js";
import { messageOf } from "./words.js";

const gameId = decodeURIComponent(location.pathname.split("/")[2]);
const pageToken = tokenOfPage(gameId);
const token = location.pathname.endsWith("/report") ? officialsToken() : pageToken();
if (location.hash === `#${token}`) history.replaceState(null, "", location.pathname);
try {
  const response = await request(token, `/v1${location.pathname}`);
  const html = await response.text();
  document.open();
  document.write(html);
  document.close();
} catch (error) {
  showMessage(byId("trouble"), messageOf(error));
}
