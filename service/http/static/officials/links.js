// Seats' links, with QR codes, as slips to print. The server keeps only their hashes, so this
// browser remembers them until its user signs out.

import { changeOnce } from "../changes.js";
import { ask, gamePath } from "../client.js";
import { copyToClipboard, selectWholeField } from "../clipboard.js";
import {
  bold,
  button,
  byId,
  element,
  fill,
  heading,
  notice,
  paragraph,
  row,
  showMessage,
  soft,
} from "../dom.js";
import { recall, remember } from "../storage.js";
import { addressParameters } from "../tokens.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";
import { titleOf } from "./games.js";
import { updateChildren } from "./update.js";

/** @import { ListedGame, SeatLink, Seats, Service } from "../api.js" */

/**
 * @typedef {object} Slip
 * @property {string} title Of the game.
 * @property {string} player
 * @property {boolean} madeHere Whether this browser has a token for the seat.
 * @property {SeatLink | null} working The link, if that token still works.
 */

const isLocal = /^(localhost|127\.|\[::1?\]|0\.0\.0\.0)/.test(location.hostname);

/**
 * @param {string} gameId
 * @returns {Seats["seats"]}
 */
const rememberedTokens = (gameId) => recall(`links ${gameId}`) ?? {};

/** @param {Seats} made */
export function rememberTokens({ id, seats }) {
  remember(`links ${id}`, { ...rememberedTokens(id), ...seats });
}

/**
 * @param {string} player
 * @param {SeatLink} seatLink
 */
function codeAndLink(player, { qr, link }) {
  const copy = button(
    t("Copy"),
    () => {
      const isCopied = copyToClipboard(link);
      fill(copy, isCopied ? t("Copied") : t("Copy by hand"));
      // The clipboard holds one link, so no other slip may go on saying that it is copied.
      for (const other of byId("links").querySelectorAll(".copy")) {
        if (other !== copy) fill(other, t("Copy"));
      }
      if (!isCopied) selectWholeField(field);
    },
    "copy",
  );
  const field = element("input", {
    value: link,
    readOnly: true,
    "aria-label": t("The link of {player}", { player }),
  });
  return [
    element("img", { src: qr, alt: t("The QR code of {player}", { player }) }),
    row(field, copy),
  ];
}

/**
 * @param {Slip} slip
 * @param {(player: string) => unknown} renew
 */
function drawSlip({ title, player, madeHere, working }, renew) {
  const made = element("div", { className: "slip" }, paragraph(bold(player), ` · ${title}`));
  made.classList.toggle("dead", !working);
  if (working) {
    made.append(...codeAndLink(player, working));
  } else if (madeHere) {
    made.append(soft(t("The link that was made here has been replaced, and no longer works.")));
  } else {
    made.append(soft(t("No link for this seat was made in this browser.")));
  }
  made.append(button(t("New link for {player}", { player }), () => renew(player), "link"));
  return made;
}

/**
 * The element that holds the slips. What stands above it is drawn on the first call.
 * @param {Service} service
 */
function slipsHolder(service) {
  const section = byId("links");
  const drawn = section.querySelector(".slips");
  if (drawn) return drawn;
  const printButton = button(t("Print the slips"), () => print());
  section.append(row(heading(t("Seat links")), printButton));
  if (isLocal && !service.address) {
    const warning = notice(
      "bad",
      t(
        "These links work only on this computer, since the server is not on a network that phones can reach. “Running a tournament” in the manual says how to open it to phones.",
      ),
    );
    section.append(warning);
  }
  section.append(notice("", t("Give each player their own only. Whoever has it is that seat.")));
  return section.appendChild(element("div", { className: "slips" }));
}

/**
 * @param {ListedGame} game
 * @param {Service} service
 * @param {string} player
 */
async function renewLink(game, service, player) {
  if (!confirm(t("Any old link of {player} will stop working. Make a new one?", { player })))
    return;
  try {
    rememberTokens(await changeOnce(`${gamePath(game.id)}/tokens`, { body: { seat: player } }));
    await drawSlips(game, service);
    const slip = slipsHolder(service).children[game.players.indexOf(player)];
    slip.scrollIntoView({ block: "nearest" });
  } catch (error) {
    showMessage(byId("trouble"), messageOf(error));
  }
}

/**
 * @param {ListedGame} game
 * @param {Service} service
 */
async function drawSlips(game, service) {
  const seats = rememberedTokens(game.id);
  const address = isLocal && service.address ? service.address : location.origin;
  /** @type {Record<string, SeatLink | null>} */
  const links = await ask(`${gamePath(game.id)}/links`, { body: { seats, address } });
  const slips = game.players.map((player) => ({
    title: titleOf(game),
    player,
    madeHere: player in seats,
    working: links[player] ?? null,
  }));
  updateChildren(
    slipsHolder(service),
    slips,
    (slip) => `${game.id} ${slip.player}`,
    (slip) => drawSlip(slip, (player) => renewLink(game, service, player)),
  );
}

/**
 * Draws the slips of the game that the address names.
 * @param {ListedGame[]} games
 * @param {Service} service
 */
export async function drawLinks(games, service) {
  const wanted = addressParameters().get("game");
  const game = games.find(({ id }) => id === wanted);
  if (!game) throw new Error(t("The store has no such game. Choose one under Games."));
  await drawSlips(game, service);
}
