// The live standings of one tournament: for a seat, and for the hall's read-only link.

import { gamePath, hasStatus, isFinal, request } from "../client.js";
import { bold, byId, byIdOfType, element, fill, notice, paragraph, soft } from "../dom.js";
import { tokenOfPage } from "../tokens.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";
import { drawColumns, turnPages } from "./columns.js";
import { drawList } from "./list.js";
import { follow } from "./polling.js";
import { asOf, timeInWords } from "./times.js";

/** @import { HallLink, PublicStandings } from "../api.js" */

const [, , gameInPath] = location.pathname.split("/");
const gameId = gameInPath ? decodeURIComponent(gameInPath) : null;
const bigScreen = matchMedia("(min-width: 62em) and (min-aspect-ratio: 5/4)");
const isOnBigScreen = () => gameId === null && bigScreen.matches;

/** @type {PublicStandings | null} */
let shown = null;
/** @type {Date | null} When the server last said that they hold. */
let confirmed = null;
let hasAskedForCode = false;

const hallToken = () => location.hash.slice(1);

/** @param {Record<string, string>} [more] */
function hallPath(more) {
  const tournament = new URLSearchParams(location.search).get("tournament") ?? "";
  return `/v1/hall?${new URLSearchParams({ tournament, ...more })}`;
}

/** Apart from the polls, so that the table never waits for it. */
async function drawOwnCode() {
  hasAskedForCode = true;
  try {
    const answer = await request(hallToken(), hallPath({ address: location.origin }));
    /** @type {{ share: HallLink }} */
    const { share } = await answer.json();
    const code = element("img", { src: share.qr, alt: t("The QR code of this page") });
    const caption = share.is_local
      ? t("Phones cannot open this: the server was started for this computer alone.")
      : t("Scan this to follow on your phone.");
    fill(byId("code"), code, element("figcaption", {}, caption));
  } catch {
    hasAskedForCode = false; // The next poll's answer tries again.
  }
}

/**
 * A text that stays is left alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string[]} sentences The first stands out.
 */
function say(id, [first = "", ...rest]) {
  const holder = byId(id);
  const more = rest.map((sentence) => ` ${sentence}`).join("");
  if (holder.textContent !== first + more) fill(holder, bold(first), more);
  holder.hidden = !first;
}

/** @param {PublicStandings} standings */
function drawBesideColumns({ cut, tie_breaks }) {
  const note = byId("cut-note");
  fill(note, cut ? paragraph(bold(cut.words)) : null, soft(cut?.tie ?? tie_breaks));
  note.hidden = !isOnBigScreen();
  byId("code").hidden = !isOnBigScreen();
}

function draw() {
  if (!shown) return;
  const { tournament, trouble, notices, you } = shown;
  document.title = tournament ? t("Standings: {tournament}", { tournament }) : t("Standings");
  fill(byId("title"), document.title);
  document.body.classList.toggle("big", isOnBigScreen());
  say("you", you?.sentences ?? []);
  say("pending", notices);
  drawBesideColumns(shown);
  byId("turning").hidden = true;
  if (trouble) fill(byId("ranks"), notice("", trouble));
  else if (isOnBigScreen()) drawColumns(byId("ranks"), shown);
  else drawList(byId("ranks"), shown);
}

/** @param {PublicStandings} standings */
function onChange(standings) {
  shown = standings;
  draw();
}

/** @param {Date} time */
function onAnswer(time) {
  confirmed = time;
  fill(byId("as-of"), asOf(time));
  say("trouble", []);
  if (isOnBigScreen() && !hasAskedForCode) drawOwnCode();
}

/** @param {unknown} error */
function whatFailed(error) {
  const isBadLink = hasStatus(error, 401) || hasStatus(error, 400);
  if (isBadLink) return t("This link does not open the standings. Ask an official for a new one.");
  if (isFinal(error)) return messageOf(error);
  return confirmed ? t("The connection is lost.") : t("The server does not answer. Still trying…");
}

/** @param {unknown} error */
function onFailure(error) {
  const since = confirmed
    ? [t("Nothing has been updated since {time}.", { time: timeInWords(confirmed) })]
    : [];
  say("trouble", [whatFailed(error), ...since]);
  if (!shown) fill(byId("ranks"));
}

const follower = { isForMany: isOnBigScreen, onChange, onAnswer, onFailure };
if (gameId === null) {
  turnPages(byId("ranks"));
  follow({ token: hallToken, path: hallPath, ...follower });
} else {
  const back = byIdOfType("back", HTMLAnchorElement);
  back.href = `/games/${gameInPath}${location.hash}`;
  back.hidden = false;
  follow({ token: tokenOfPage(gameId), path: () => `${gamePath(gameId)}/standings`, ...follower });
}
addEventListener("resize", draw);
