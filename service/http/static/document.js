// Fetches a replay or a report with this tab's token, and becomes it.

import { officialsToken, request, tokenOfPage } from "./client.js";
import { $, tell } from "./dom.js";

const seats = tokenOfPage(decodeURIComponent(location.pathname.split("/")[2]));
const token = location.pathname.endsWith("/report") ? officialsToken() : seats();
if (location.hash === `#${token}`) history.replaceState(null, "", location.pathname);
try {
  const html = await (await request(token, `/v1${location.pathname}`)).text();
  document.open();
  document.write(html);
  document.close();
} catch (error) {
  tell($("trouble"), error.message);
}
