// The officials' page.

import { ask, followSignOut, officialsToken, request, signIn, signOut, takeTokenFromAddress } from "../client.js";
import { $, fill, form, input, soft, tell } from "../dom.js";
import { drawGames } from "./games.js";
import { drawLinks } from "./links.js";
import { drawNew } from "./new.js";
import { address, desk, loadGames, show } from "./sections.js";
import { refreshStandings } from "./standings.js";

const REFRESH_MS = 30_000;

const guarded = (work) => async () => {
  try {
    await work();
    tell($("trouble"), null);
  } catch (error) {
    if (error.status === 401) return signOut();
    tell($("trouble"), error.final === false ? "The server does not answer, so this page may be out of date." : error.message);
  }
};

const refresh = guarded(async () => {
  await loadGames();
  drawGames();
  if (!$("standings").hidden) await refreshStandings();
  if (!$("links").hidden) await drawLinks();
});

const begin = guarded(async () => {
  desk.service = await ask("/v1/service");
  const wanted = sessionStorage.getItem("wanted"); // a link to a game came before the sign-in
  sessionStorage.removeItem("wanted");
  if (wanted) return location.assign(`/workbench${wanted}`);
  followSignOut();
  await loadGames();
  $("enter").hidden = true;
  $("signed-in").hidden = false;
  $("leave").hidden = desk.service.private;
  drawNew();
  const { section, ...more } = Object.fromEntries(address());
  await show(section in desk.onShow || section === "new" ? section : desk.games.length ? "games" : "new", more);
  setInterval(() => !document.hidden && refresh(), REFRESH_MS);
});

desk.onShow = { games: refresh, standings: refresh, links: refresh };
$("refresh").onclick = refresh;
$("filter").oninput = drawGames;
$("leave").onclick = signOut;

takeTokenFromAddress();
if (officialsToken()) begin();
else {
  const fields = [input("The officials' token", "token", { type: "password", autocomplete: "off", required: true }), soft("Players need no sign-in: each opens their seat's own link.")];
  fill($("enter"), form(fields, "Sign in", async ({ token }) => {
    await request(token.trim(), "/v1/service").catch((error) => {
      throw error.status === 401 ? new Error("This is not the officials' token.") : error;
    });
    signIn(token.trim());
    await begin();
  }));
  $("enter").hidden = false;
}
