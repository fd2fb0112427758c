// The ways in which a game comes in.

import { deliver, officialsToken } from "../client.js";
import { $, button, element, fill, form, input, labelled, notice, row, select } from "../dom.js";
import { rememberLinks } from "./links.js";
import { desk, show, workbench } from "./sections.js";
import { uploadForm } from "./upload.js";

const remembered = {}; // the next table is mostly of the same game, tournament and stage

export const gameField = (more = []) =>
  labelled("Game", select("game", [...more, ...[...$("kinds").options].map(({ value, text }) => [value, text])], remembered.game));

function create(action, extra, body, then) {
  const players = element("textarea", { name: "players", rows: 4, required: true });
  const fields = [
    row(gameField(), input("Table", "table", { maxLength: 100 })),
    row(["tournament", "stage"].map((name) => input(name === "stage" ? "Stage" : "Tournament", name, { maxLength: 100, value: remembered[name] ?? "" }))),
    labelled(extra.players ?? "Players, clockwise from the first to start, one a line", players),
    extra.fields,
  ];
  return form(fields, action, async ({ players: typed = "", round, ...values }, say) => {
    const names = typed.split("\n").map((name) => name.trim()).filter(Boolean);
    if (names.length < 2) throw new Error("Name at least two players, each on a line of their own.");
    Object.assign(remembered, values);
    await then(await deliver(officialsToken, "/v1/games", { ...values, players: names, ...body(names, round) }, say));
    players.value = "";
  });
}

function resultOf(lines) {
  const pairs = lines.map((text) => /^(.*?)[\s:=,;]+([-−]?\d+)$/.exec(text));
  const bad = lines.find((_, n) => !pairs[n]);
  if (bad) throw new Error(`“${bad}” needs its total after the name, as “Ada 14”.`);
  return { recorded: true, players: pairs.map((pair) => pair[1]), result: pairs.map((pair) => Number(pair[2].replace("−", "-"))) };
}

function resultForm() {
  const done = element("div", { role: "status" });
  const made = create("Keep the result", { players: "Each player and their total, one a line, as “Ada 14”" }, resultOf, ({ id }) => {
    fill(done, notice("good", "The result is kept. ", element("a", { href: workbench(id) }, "Open it")));
    done.scrollIntoView({ block: "nearest" });
  });
  made.oninput = () => fill(done);
  return [made, done];
}

const opened = (mode) => ({ id }) => location.assign(workbench(id, { mode }));
const roundField = (label) => input(label, "round", { type: "number", min: 1, value: 1, required: true });
const fromRound = (_, round) => ({ recorded: true, round: Number(round) });

const WAYS = {
  "Host a table": () => create("Create the table", {}, () => ({}), (made) => {
    rememberLinks(made);
    return show("links", { game: made.id });
  }),
  "Record a game": () => create("Start recording", { fields: roundField("From round") }, fromRound, opened("record")),
  "Check one move": () => create("Set the position", { fields: roundField("In round") }, fromRound, opened("set")),
  "Enter a result": resultForm,
  "Paste or upload": uploadForm,
};

export function drawNew(chosen = "") {
  const ways = Object.keys(WAYS).slice(desk.service.private ? 1 : 0);
  const way = chosen || ways[0];
  fill($("new"), row(ways.map((name) => button(name, () => drawNew(name), name === way ? "primary" : ""))), WAYS[way]());
}
