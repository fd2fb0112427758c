// Seats' links, with QR codes, as slips to print. The server keeps only their hashes, so this
// browser remembers them until its user signs out.

import { ask, gamePath, keep, kept } from "../client.js";
import { $, button, copy, element, fill, line, notice, row, soft, tell, update } from "../dom.js";
import { titleOf } from "./games.js";
import { address, desk } from "./sections.js";

const isLocal = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(location.hostname);

export const rememberLinks = ({ id, seats }) => keep(`links ${id}`, { ...kept(`links ${id}`), ...seats });

function slip({ id, title, name, known, found }) {
  const renew = async () => {
    if (!confirm(`Any old link of ${name} will stop working. Make a new one?`)) return;
    try {
      rememberLinks(await ask(`${gamePath(id)}/tokens`, { body: { seat: name } }));
      await drawLinks(name);
    } catch (error) {
      tell($("trouble"), error.message);
    }
  };
  const copier = button("Copy", () => copier.replaceChildren(copy(found.link) ? "Copied" : "Copy by hand"));
  return element("div", { className: `slip ${found ? "" : "dead"}` },
    line(element("b", {}, name), ` · ${title}`),
    found
      ? [element("img", { src: found.qr, alt: `The QR code of ${name}` }), row(element("input", { value: found.link, readOnly: true, "aria-label": `The link of ${name}` }), copier)]
      : soft(known ? "The link that was made here has been replaced, and no longer works." : "No link for this seat was made in this browser."),
    button(`New link for ${name}`, renew, "link"));
}

export async function drawLinks(newest = "") {
  const id = address().get("game");
  const game = desk.games.find((each) => each.id === id);
  const seats = kept(`links ${id}`) ?? {};
  const base = (isLocal && desk.service.address) || location.origin;
  const found = await ask(`${gamePath(id)}/links`, { body: { seats, address: base } });
  if (!$("links").firstChild) {
    fill($("links"),
      row(element("h2", {}, "Seat links"), button("Print the slips", () => print())),
      isLocal && !desk.service.address && notice("bad", "These links work only on this computer, since the server was started for it alone. “Running a tournament” in the manual says how to open it to phones."),
      notice("", "Give each player their own only. Whoever has it is that seat."),
      element("div", { className: "slips" }));
  }
  const slips = game.players.map((name) => ({ id, title: titleOf(game), name, known: name in seats, found: found[name] }));
  update($("links").lastChild, slips, ({ name }) => name, slip);
  $("links").lastChild.children[game.players.indexOf(newest)]?.scrollIntoView({ block: "nearest" });
}
