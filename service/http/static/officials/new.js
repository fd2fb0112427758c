// The ways in which a game comes in.

import { change } from "../changes.js";
import { button, byId, element, fill, notice, row } from "../dom.js";
import { form, input, labelled } from "../fields.js";
import { gameField, lastEntered } from "./game-field.js";
import { rememberTokens } from "./links.js";
import { showSection, workbenchLink } from "./sections.js";
import { uploadForm } from "./upload.js";

/** @import { Seats, Service } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */

/** @typedef {{ label: string, draw: () => Child }} Way */

/**
 * @param {object} way
 * @param {string} way.buttonLabel
 * @param {string} [way.playersLabel]
 * @param {Child} [way.moreFields]
 * @param {(lines: string[], values: FormValues) => object} way.body Its part of the request.
 * @param {(made: Seats) => unknown} way.onCreated
 */
function newGameForm({ buttonLabel, playersLabel, moreFields, body, onCreated }) {
  const players = element("textarea", { name: "players", rows: 4, required: true });
  const fields = [
    row(gameField(), input("Table", "table", { maxLength: 100 })),
    row(
      input("Tournament", "tournament", { maxLength: 100, value: lastEntered.tournament }),
      input("Stage", "stage", { maxLength: 100, value: lastEntered.stage }),
    ),
    labelled(playersLabel ?? "Players, clockwise from the first to start, one a line", players),
    moreFields,
  ];
  return form(fields, buttonLabel, async (values, say) => {
    const lines = players.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (lines.length < 2)
      throw new Error("Name at least two players, each on a line of their own.");
    const { game, tournament, stage, table } = values;
    lastEntered.game = game;
    lastEntered.tournament = tournament ?? lastEntered.tournament;
    lastEntered.stage = stage ?? lastEntered.stage;
    const newGame = { game, tournament, stage, table, ...body(lines, values) };
    await onCreated(await change("/v1/games", newGame, say));
    players.value = "";
  });
}

function hostForm() {
  return newGameForm({
    buttonLabel: "Create the table",
    body: (players) => ({ players }),
    onCreated(made) {
      rememberTokens(made);
      return showSection("links", { game: made.id });
    },
  });
}

/**
 * A game on a real table, which then opens in the workbench.
 * @param {string} buttonLabel
 * @param {string} roundLabel
 * @param {"record" | "set"} mode
 */
function recordForm(buttonLabel, roundLabel, mode) {
  return newGameForm({
    buttonLabel,
    moreFields: input(roundLabel, "round", {
      type: "number",
      min: "1",
      value: "1",
      required: true,
    }),
    body: (players, { round }) => ({ players, recorded: true, round: Number(round) }),
    onCreated: ({ id }) => location.assign(workbenchLink(id, { mode })),
  });
}

/** @param {string[]} lines Each a name and a total. */
function readResult(lines) {
  const players = [];
  const result = [];
  for (const line of lines) {
    const match = /^(.*?)[\s:=,;]+([-−]?\d+)$/.exec(line);
    if (!match) throw new Error(`“${line}” needs its total after the name, as “Ada 14”.`);
    players.push(match[1]);
    result.push(Number(match[2].replace("−", "-")));
  }
  return { players, recorded: true, result };
}

function resultForm() {
  const status = element("div", { role: "status" });
  const made = newGameForm({
    buttonLabel: "Keep the result",
    playersLabel: "Each player and their total, one a line, as “Ada 14”",
    body: readResult,
    onCreated({ id }) {
      const link = element("a", { href: workbenchLink(id) }, "Open it");
      fill(status, notice("good", "The result is kept. ", link));
      status.scrollIntoView({ block: "nearest" });
    },
  });
  made.oninput = () => fill(status);
  return [made, status];
}

/**
 * @param {Way[]} ways
 * @param {Way} chosen
 */
function drawWays(ways, chosen) {
  const buttons = ways.map((way) =>
    button(way.label, () => drawWays(ways, way), way === chosen ? "primary" : ""),
  );
  fill(byId("new"), row(buttons), chosen.draw());
}

/** @param {Service} service */
export function drawNewGame(service) {
  /** @type {Way[]} */
  const ways = [
    { label: "Record a game", draw: () => recordForm("Start recording", "From round", "record") },
    { label: "Check one move", draw: () => recordForm("Set the position", "In round", "set") },
    { label: "Enter a result", draw: resultForm },
    { label: "Paste or upload", draw: uploadForm },
  ];
  // No player's phone can reach a private server.
  if (!service.private) ways.unshift({ label: "Host a table", draw: hostForm });
  drawWays(ways, ways[0]);
}
