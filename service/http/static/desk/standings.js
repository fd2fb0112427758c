// The standings, and the decisions of a tournament.

import { ask, download, keep, kept, officialsToken } from "../client.js";
import { $, button, drawn, element, fill, folded, form, input, labelled, list, notice, row, select, tell, update } from "../dom.js";

const wanted = { tournament: null, stage: "" };
const parts = { choice: element("div", {}), table: element("div", {}), decisions: element("div", {}) };

const path = (format) =>
  `/v1/standings?${new URLSearchParams({ tournament: wanted.tournament, ...(wanted.stage ? { stage: wanted.stage } : {}), format })}`;

async function decide(...decisions) {
  await ask("/v1/tournaments", { body: { name: wanted.tournament, decisions } });
  await refreshStandings(true);
  scrollTo(0, 0);
}

function signed(fields, action, decisionOf) {
  const by = input("Your name", "by", { required: true, value: kept("official's name") ?? "" });
  return form([fields, row(by, input("Reason", "reason"))], action, ({ by: name, reason = "", ...values }) => {
    keep("official's name", name);
    return decide({ ...decisionOf(values), by: name, reason });
  });
}

function scoring({ scheme, points, bye, cut }) {
  const schemes = [["5321", "5, 3, 2, 1"], ["wins", "Most wins"]];
  const fields = [
    row(labelled("Scheme", select("scheme", schemes, scheme)), input("Players who go on", "cut", { type: "number", min: 0, value: cut || "" })),
    row(input("Points at other table sizes", "points", { placeholder: "5,3,1; 5,1", value: points.join("; ") }), input("Points for a bye", "bye", { value: bye ?? "" })),
  ];
  return form(fields, "Keep", (values) => decide(
    { kind: "scheme", scheme: values.scheme },
    { kind: "cut", size: Number(values.cut ?? 0) },
    ...(values.points?.split(";") ?? []).filter((scale) => scale.trim()).map((scale) => ({ kind: "points", points: scale })),
    ...("bye" in values ? [{ kind: "bye-points", points: values.bye }] : [])));
}

function lookalike([name, other]) {
  const choices = [["0", `One person, called ${name}`], ["1", `One person, called ${other}`], ["2", "Two people"]];
  const decisions = [{ kind: "merge", name: other, to: name }, { kind: "merge", name, to: other }, { kind: "distinct", name, other }];
  return folded(`Are ${name} and ${other} one person?`, signed(labelled("They are", select("choice", choices)), "Decide", ({ choice }) => decisions[choice]));
}

function decisionForms({ settings, players, lookalikes, games, decided, trouble }) {
  const player = (label, name) => labelled(label, select(name, players.map((own) => [own])));
  const changes = [["withdraw", "has withdrawn"], ["disqualify", "is disqualified"], ["reinstate", "is back in"]];
  const moved = [
    labelled("Game", select("game", games)),
    row(input("To table", "table"), input("To stage", "stage"), input("To tournament", "tournament")),
  ];
  const setUp = folded("Scoring and the cut", scoring(settings));
  setUp.open = Boolean(trouble);
  return element("div", { className: "decisions" },
    lookalikes.slice(0, 10).map(lookalike), setUp,
    folded("Withdraw or disqualify", signed(row(player("Player", "name"), labelled("Who", select("kind", changes))), "Decide", (values) => values)),
    folded("Rename or merge", signed(row(player("Player", "name"), input("Is really", "to", { required: true })), "Decide", (values) => ({ kind: "rename", ...values }))),
    folded("Move a game", signed(moved, "Move it", (values) => ({ kind: "move", ...values }))),
    decided.length > 0 && folded("Decisions so far", list(decided)));
}

function chooser({ tournaments, stages }) {
  const menus = {
    tournament: select("tournament", tournaments.map((name) => [name, name || "(none named)"]), wanted.tournament),
    stage: select("stage", [["", "All stages"], ...stages.map((name) => [name])], wanted.stage),
  };
  const guarded = (work) => () => work().catch((error) => tell($("trouble"), error.message));
  for (const [name, menu] of Object.entries(menus)) {
    menu.onchange = guarded(() => {
      Object.assign(wanted, { stage: "", [name]: menu.value });
      keep("tournament", wanted.tournament);
      // The old tournament's forms must not decide for the new one.
      fill(parts.table);
      fill(parts.decisions);
      return refreshStandings();
    });
  }
  const saver = (label, format) => button(label, guarded(() => download(officialsToken(), path(format), `standings.${format}`)), "link");
  return element("div", {},
    row(labelled("Tournament", menus.tournament), labelled("Stage", menus.stage)),
    row("Download:", saver("Excel", "xlsx"), "·", saver("CSV", "csv"), "·", saver("page", "html")));
}

export async function refreshStandings(afresh = false) {
  const tournaments = (await ask("/v1/tournaments")).tournaments.map(({ name }) => name);
  wanted.tournament = [wanted.tournament, kept("tournament"), tournaments[tournaments.length - 1]].find((name) => tournaments.includes(name)) ?? "";
  const asked = path("panel");
  const { html, stages, ...state } = await ask(asked);
  if (asked !== path("panel")) return;
  if (!$("standings").firstChild) fill($("standings"), Object.values(parts));
  const one = (place, data, make) => update(place, [data], () => "", make);
  one(parts.choice, { tournaments, stages, ...wanted }, chooser);
  one(parts.table, [html, state.trouble], () => (state.trouble ? notice("", state.trouble) : drawn(html, "standings")));
  // What is being filled in there is not wiped by a game that has come in meanwhile.
  if (afresh) fill(parts.decisions);
  if (!parts.decisions.querySelector("details[open]")) one(parts.decisions, state, decisionForms);
}
