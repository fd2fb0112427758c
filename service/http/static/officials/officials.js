// The officials' page: signing in, and keeping its sections up to date.

import { ask, hasStatus, RequestError, request } from "../client.js";
import { byId, byIdOfType, fill, showMessage, soft } from "../dom.js";
import { form, input } from "../fields.js";
import { inTab } from "../storage.js";
import { followSignOut, officialsToken, signIn, takeTokenFromAddress } from "../tokens.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";
import { drawBoards } from "./boards.js";
import { followCalls } from "./calls.js";
import { drawGames, loadGames } from "./games.js";
import { drawLinks } from "./links.js";
import { drawNewGame } from "./new.js";
import { openResults, refreshResults } from "./results/results.js";
import { lastChange } from "./results/screens.js";
import { OPEN_CLAIMS_TYPED } from "./search.js";
import { onSectionShown, showSectionOfAddress } from "./sections.js";
import { askAndSignOut, holdUntilSignIn, signOutRefusedToken } from "./sign-out.js";
import { refreshStandings } from "./standings.js";
import { shieldDoubleTaps } from "../taps.js";
import { checkLinks } from "../checks/start.js";

/** @import { Service } from "../api.js" */

const REFRESH_MS = 30_000;

const held = holdUntilSignIn();

/** @param {() => Promise<void>} work */
async function showingErrors(work) {
  try {
    await work();
    showMessage(byId("trouble"), null);
  } catch (error) {
    if (hasStatus(error, 401)) {
      signOutRefusedToken();
    } else if (error instanceof RequestError && !error.isFinal) {
      showMessage(
        byId("trouble"),
        t("The server does not answer, so this page may be out of date."),
      );
    } else {
      showMessage(byId("trouble"), messageOf(error));
    }
  }
}

/** @param {Service} service */
function refresh(service) {
  return showingErrors(async () => {
    if (!byId("results").hidden) return refreshResults();
    if (!byId("standings").hidden) return refreshStandings();
    const games = await loadGames();
    drawGames();
    if (!byId("links").hidden) await drawLinks(games, service);
  });
}

async function start() {
  /** @type {Service} */
  const service = await ask("/v1/service");
  // Set by the workbench, if a link to a game came before the sign-in.
  const wanted = inTab.get("wanted");
  inTab.remove("wanted");
  if (wanted) return location.assign(`/workbench${wanted}`);

  followSignOut();
  const [games, checks] = await Promise.all([loadGames(), checkLinks()]);
  fill(byId("quick-checks"), checks);
  byId("enter").hidden = true;
  byId("signed-in").hidden = false;
  byId("leave").hidden = service.private;
  byId("refresh").onclick = () => refresh(service);

  onSectionShown(async (section) => {
    if (section !== "results") fill(lastChange); // What is decided elsewhere can make it untrue.
    byId("quick-checks").hidden = section !== "games" && section !== "new";
    if (section === "new") drawNewGame(service);
    else if (section === "results") await showingErrors(openResults);
    else if (section === "boards") await showingErrors(drawBoards);
    else await refresh(service);
  });
  const firstSection = games.length > 0 ? "games" : "new";
  showSectionOfAddress(firstSection);
  addEventListener("popstate", () => showSectionOfAddress(firstSection));
  followCalls(() => byId("games").hidden || refresh(service));
  setInterval(() => {
    if (!document.hidden) refresh(service);
  }, REFRESH_MS);
}

/** @param {string} token */
async function signInWith(token) {
  try {
    await request(token, "/v1/service");
  } catch (error) {
    if (hasStatus(error, 401)) throw new Error(t("This is not the officials' token."));
    throw error;
  }
  signIn(token);
  held.giveBack();
  await showingErrors(start);
}

function askForToken() {
  const fields = [
    input(t("The officials' token"), "token", {
      type: "password",
      autocomplete: "off",
      required: true,
    }),
    soft(t("Players need no sign-in: each opens their seat's own link.")),
  ];
  const signInForm = form(fields, t("Sign in"), ({ token = "" }) => signInWith(token.trim()));
  fill(byId("enter"), held.news, signInForm);
  byId("enter").hidden = false;
}

byId("filter").oninput = drawGames;
byId("claims").onclick = () => {
  byIdOfType("filter", HTMLInputElement).value = OPEN_CLAIMS_TYPED;
  drawGames();
};
byId("leave").onclick = askAndSignOut;
history.scrollRestoration = "manual";
shieldDoubleTaps();

takeTokenFromAddress();
if (officialsToken()) {
  held.giveBack();
  showingErrors(start);
} else {
  askForToken();
}
