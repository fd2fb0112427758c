// The officials' page: signing in, and keeping its sections up to date.

import { ask, hasStatus, RequestError, request } from "../client.js";
import { byId, fill, showMessage, soft } from "../dom.js";
import { form, input } from "../fields.js";
import {
  addressParameters,
  followSignOut,
  officialsToken,
  signIn,
  signOut,
  takeTokenFromAddress,
} from "../tokens.js";
import { messageOf } from "../words.js";
import { drawGames, loadGames } from "./games.js";
import { drawLinks } from "./links.js";
import { drawNewGame } from "./new.js";
import { onSectionShown, SECTIONS, showSection } from "./sections.js";
import { refreshStandings } from "./standings.js";

/** @import { Service } from "../api.js" */

const REFRESH_MS = 30_000;

/** @param {() => Promise<void>} work */
async function showingErrors(work) {
  try {
    await work();
    showMessage(byId("trouble"), null);
  } catch (error) {
    if (hasStatus(error, 401)) {
      signOut();
    } else if (error instanceof RequestError && !error.isFinal) {
      showMessage(byId("trouble"), "The server does not answer, so this page may be out of date.");
    } else {
      showMessage(byId("trouble"), messageOf(error));
    }
  }
}

/** @param {Service} service */
function refresh(service) {
  return showingErrors(async () => {
    const games = await loadGames();
    drawGames();
    if (!byId("standings").hidden) await refreshStandings();
    if (!byId("links").hidden) await drawLinks(games, service);
  });
}

async function start() {
  /** @type {Service} */
  const service = await ask("/v1/service");
  // Set by the workbench, if a link to a game came before the sign-in.
  const wanted = sessionStorage.getItem("wanted");
  sessionStorage.removeItem("wanted");
  if (wanted) return location.assign(`/workbench${wanted}`);

  followSignOut();
  const games = await loadGames();
  byId("enter").hidden = true;
  byId("signed-in").hidden = false;
  byId("leave").hidden = service.private;
  byId("refresh").onclick = () => refresh(service);
  drawNewGame(service);

  onSectionShown(async (section) => {
    if (section !== "new") await refresh(service);
  });
  const { section, ...parameters } = Object.fromEntries(addressParameters());
  const firstSection = games.length > 0 ? "games" : "new";
  showSection(SECTIONS.includes(section) ? section : firstSection, parameters);
  setInterval(() => {
    if (!document.hidden) refresh(service);
  }, REFRESH_MS);
}

/** @param {string} token */
async function signInWith(token) {
  try {
    await request(token, "/v1/service");
  } catch (error) {
    if (hasStatus(error, 401)) throw new Error("This is not the officials' token.");
    throw error;
  }
  signIn(token);
  await showingErrors(start);
}

function askForToken() {
  const fields = [
    input("The officials' token", "token", {
      type: "password",
      autocomplete: "off",
      required: true,
    }),
    soft("Players need no sign-in: each opens their seat's own link."),
  ];
  const signInForm = form(fields, "Sign in", ({ token = "" }) => signInWith(token.trim()));
  fill(byId("enter"), signInForm);
  byId("enter").hidden = false;
}

byId("filter").oninput = drawGames;
byId("leave").onclick = signOut;

takeTokenFromAddress();
if (officialsToken()) showingErrors(start);
else askForToken();
