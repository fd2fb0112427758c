// The ways in which a game comes in.

import { change } from "../changes.js";
import { button, byId, element, fill, row } from "../dom.js";
import { draftArea, form, input, labelled } from "../fields.js";
import { forgetDraft, inTab } from "../storage.js";
import { t } from "../translation.js";
import { currentFields, setCurrent, tableField } from "./current.js";
import { rememberTokens } from "./links.js";
import { clashOf, refusalNotice } from "./outcomes.js";
import { showSection, workbenchLink } from "./sections.js";
import { uploadForm } from "./upload.js";

/** @import { Seats, Service } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */

/**
 * @typedef {object} Way
 * @property {string} id
 * @property {string} label
 * @property {(labels: HTMLElement) => Child} draw Given the holder of its labels.
 * @property {() => Child} labels Drawn anew each time, since another form may have changed them.
 */

/**
 * @param {object} way
 * @param {string} way.draftName
 * @param {string} way.buttonLabel
 * @param {HTMLElement} way.labels
 * @param {Child} [way.moreFields]
 * @param {(values: FormValues) => object} [way.body] Its part of the request.
 * @param {(made: Seats) => unknown} way.onCreated
 */
function newGameForm({ draftName, buttonLabel, labels, moreFields, body, onCreated }) {
  const players = draftArea(draftName, { rows: 4, required: true });
  const refusal = element("div");
  const fields = [
    labels,
    row(tableField(""), moreFields),
    labelled(t("Players, clockwise from the first to start, one a line"), players),
  ];
  const made = form(fields, buttonLabel, async (values, say) => {
    fill(refusal);
    const names = players.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (names.length < 2)
      throw new Error(t("Name at least two players, each on a line of their own."));
    const { game, tournament, stage, table } = values;
    setCurrent({ game });
    const newGame = { game, tournament, stage, table, players: names, ...body?.(values) };
    try {
      /** @type {Seats} */
      const created = await change("/v1/games", newGame, say);
      players.value = "";
      forgetDraft(draftName);
      await onCreated(created);
    } catch (error) {
      if (!clashOf(error)) throw error;
      fill(refusal, refusalNotice(error));
      refusal.scrollIntoView({ block: "nearest" });
    }
  });
  return [made, refusal];
}

/** @param {HTMLElement} labels */
function hostForm(labels) {
  return newGameForm({
    draftName: "players, Create the table",
    buttonLabel: t("Create the table"),
    labels,
    onCreated(made) {
      rememberTokens(made);
      return showSection("links", { game: made.id });
    },
  });
}

/**
 * A game on a real table, which then opens in the workbench.
 * @param {HTMLElement} labels
 */
function recordForm(labels) {
  return newGameForm({
    draftName: "players, Start recording",
    buttonLabel: t("Start recording"),
    labels,
    moreFields: input(t("From the game's round"), "round", {
      type: "number",
      min: "1",
      value: "1",
      required: true,
    }),
    body: ({ round }) => ({ recorded: true, round: Number(round) }),
    onCreated: ({ id }) => location.assign(workbenchLink(id, { mode: "record" })),
  });
}

/** @type {Way[]} */
const WAYS = [
  { id: "host", label: t("Host a table"), draw: hostForm, labels: currentFields },
  { id: "record", label: t("Record a game"), draw: recordForm, labels: currentFields },
  {
    id: "upload",
    label: t("Paste or upload"),
    draw: uploadForm,
    labels: () => currentFields([["", t("As the text says")]]),
  },
];

/** @type {Map<Way, { labels: HTMLElement, content: Child }>} Each keeps what was typed into it. */
const drawn = new Map();
const CHOSEN_WAY = "official's way";

/** @param {Service} service */
export function drawNewGame(service) {
  // No player's phone can reach a private server.
  const ways = service.private ? WAYS.slice(1) : WAYS;
  const chosen = ways.find(({ id }) => id === inTab.get(CHOSEN_WAY)) ?? ways[0];
  const buttons = ways.map((way) => {
    const made = button(way.label, () => {
      inTab.set(CHOSEN_WAY, way.id);
      drawNewGame(service);
    });
    made.setAttribute("aria-current", String(way === chosen));
    return made;
  });
  const labels = drawn.get(chosen)?.labels ?? element("div");
  const content = drawn.get(chosen)?.content ?? chosen.draw(labels);
  drawn.set(chosen, { labels, content });
  fill(labels, chosen.labels());
  const boards = button(t("Set the boards of your box"), () => showSection("boards"), "link");
  fill(byId("new"), element("div", { className: "pairs" }, buttons), content, boards);
}
