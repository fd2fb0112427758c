// Fetches a replay or a report with this tab's token, and becomes it.

import { request, tell, tokenFor } from "./client.js";

const id = decodeURIComponent(location.pathname.split("/")[2]);
const forOfficials = location.pathname.endsWith("/report");
const token = forOfficials ? sessionStorage.getItem("official") : tokenFor(id);
try {
  const html = await (await request(token, `/v1${location.pathname}`)).text();
  document.open();
  document.write(html);
  document.close();
} catch (error) {
  tell("trouble", error.message);
}
