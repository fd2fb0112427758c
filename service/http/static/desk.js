// Draws what the officials' page shows.

import { button, element, officialResult } from "./client.js";

export const placeOf = (game) =>
  [game.tournament, game.stage, game.table && `table ${game.table}`].filter(Boolean).join(", ");

const list = (heading, lines) =>
  lines.length ? [element("h3", {}, heading), element("ul", {}, lines.map((line) => element("li", {}, line)))] : [];

function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, rows.map((cells) => row("td", cells)));
  return element("div", { className: "scrolls" }, element("table", {}, element("thead", {}, row("th", headings)), body));
}

export function seatLinks({ id, seats }, heading) {
  const rows = Object.entries(seats).map(([name, token]) => {
    const value = `${location.origin}/games/${encodeURIComponent(id)}#${token}`;
    const field = element("input", { value, readOnly: true, ariaLabel: `The link of ${name}` });
    const copy = button("Copy", () => {
      field.select();
      // The newer way to the clipboard needs TLS, which a hall's own network may lack.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy by hand";
    });
    return element("p", { className: "link" }, element("bdi", {}, name), field, copy);
  });
  const advice = element("small", {}, "Give each player their own link only. It is shown this once.");
  return element("div", { className: "notice good" }, element("b", {}, heading), rows, advice);
}

export function gameList(games, open) {
  if (!games.length) return element("p", { className: "soft" }, "No games yet.");
  const rows = games.toReversed().map((game) => {
    const disputed = game.verdict === "illegal" || game.verdict === "altered" || game.result?.open_claims;
    const outcomes = game.result?.outcomes.length ?? 1;
    const counts = outcomes === 1 ? "" : outcomes ? ", weighted" : ", void";
    const state = game.verdict === "unfinished" ? `round ${game.round}` : game.verdict + counts;
    return [
      [button(game.id, () => open(game)), element("small", {}, [game.game, placeOf(game)].filter(Boolean).join(", "))],
      [game.players.join(", "), game.winners.length > 0 && element("small", {}, `won by ${game.winners.join(", ")}`)],
      element("b", { className: disputed ? "disputed" : "" }, state, game.result?.open_claims ? ", open claim" : ""),
    ];
  });
  return table(["Game", "Players", "State"], rows);
}

export function auditParts(audit) {
  const dealtWith = (f) => (f.ruling ? ` Dealt with by ruling ${f.ruling}.` : f.doubtful ? " Doubtful." : "");
  const status = (claim) => (claim.open ? "open" : `answered by ruling ${claim.answered_by.join(", ")}`);
  const overturned = (r) => (r.overturned_by ? ` (overturned by ${r.overturned_by})` : "");
  return [
    element("p", {}, "Verdict: ", element("b", {}, audit.verdict), `. ${officialResult(audit)}`),
    ...list("Seating", audit.starter ? [`Every finding goes if ${audit.starter} started round 1.`] : []),
    ...list("Altered", audit.chain?.problems ?? []),
    ...list("Findings", audit.findings.map((f) => `${f.ref} (${f.rule}): ${f.message}${dealtWith(f)}`)),
    ...list("Not known", audit.unknowns),
    ...list("Warnings", audit.warnings),
    ...list("Claims", audit.claims.map((claim) => `${claim.number}. ${claim.by}: ${claim.text} (${status(claim)})`)),
    ...list("Rulings", audit.rulings.map((r) => `${r.number}. ${r.decision}, by ${r.by}: ${r.reason}${overturned(r)}`)),
  ];
}

export function claimChoices(claims) {
  const choices = claims.filter((claim) => claim.open).map(({ number, by }) =>
    element("label", { className: "tick" }, element("input", { type: "checkbox", name: "claims", value: number }), `Answers claim ${number}, by ${by}`));
  const lone = "Unless it is a penalty, the ruling answers this claim even without the tick.";
  return choices.length === 1 ? [...choices, element("small", {}, lone)] : choices;
}

export function standingsParts({ standings, counted, not_counted: leftOut, warnings }) {
  const tie = ({ decided_by: by, tie_breaks: values }) => (by === "shared" ? "shared rank" : by && `${by}: ${values[by]}`);
  const rows = standings.map((row) => [
    row.rank, element("b", {}, row.player), row.points, row.games.length, tie(row), row.provisional && "provisional",
  ]);
  const games = (heading, lines) =>
    element("details", {}, element("summary", {}, `${heading}: ${lines.length}`), lines.map((line) => element("p", {}, line)));
  return [
    rows.length ? table(["Rank", "Player", "Points", "Games", "Tie", ""], rows) : element("p", {}, "No game counts yet."),
    games("Games counted", counted.map((game) => `${game.source} (${game.players.join(", ")}): ${game.verdict}`)),
    games("Games not counted", leftOut.map((game) => `${game.source}: ${game.reason}; ${game.detail}`)),
    ...list("Warnings", warnings),
  ];
}
