// The list of games, newest first.

import { $, button, capital, counted, element, line, placeOf, row, soft, update } from "../dom.js";
import { desk, show, workbench } from "./sections.js";

const SHOWN = 200;

export const titleOf = (game) => placeOf(game) || `${capital(game.game || "a game")}: ${game.players.join(", ")}`;

function stateOf({ verdict, finished, round, result, winners, open_claims: claims }) {
  const outcomes = result?.outcomes.length ?? 1;
  const ending = winners.length ? `won by ${winners.join(", ")}` : outcomes > 1 ? "weighted" : !outcomes && "void";
  const parts = [verdict !== "unfinished" && verdict, !finished && `round ${round}`, ending, claims > 0 && counted(claims, "open claim")];
  const disputed = ["illegal", "altered"].includes(verdict) || claims > 0;
  return element("span", { className: disputed ? "disputed" : "" }, capital(parts.filter(Boolean).join(", ")));
}

function gameRow(game) {
  if (game.note) return soft(game.note);
  if (game.verdict === "damaged") return element("div", { className: "game disputed" }, `${titleOf(game)} is damaged in the store, and is set aside.`);
  return element("div", { className: "game" },
    line(element("a", { href: workbench(game.id) }, element("b", {}, titleOf(game)))),
    placeOf(game) && soft(`${capital(game.game)}: ${game.players.join(", ")}`),
    row(stateOf(game), game.hosted && [
      element("a", { href: `/games/${encodeURIComponent(game.id)}`, target: "_blank" }, "Watch"),
      button("Seat links", () => show("links", { game: game.id }), "link"),
    ]));
}

export function drawGames() {
  const words = $("filter").value.toLowerCase().split(/\s+/);
  const fits = (game) => words.every((word) => [game.id, game.game, placeOf(game), game.verdict, ...game.players].join(" ").toLowerCase().includes(word));
  const games = desk.games.filter(fits).reverse();
  const note = games.length > SHOWN ? `And ${games.length - SHOWN} older ones, which the search finds.` : !games.length && "No games.";
  update($("list"), [...games.slice(0, SHOWN), ...(note ? [{ id: "", note }] : [])], ({ id }) => id, gameRow);
}
