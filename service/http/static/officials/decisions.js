// The forms for a tournament's decisions.

import { element, folded, foldedList, row } from "../dom.js";
import {
  form,
  input,
  labelled,
  officialsNameField,
  plainOptions,
  rememberOfficialsName,
  select,
} from "../fields.js";

/** @import { Option, ScoringSettings, TournamentState } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */

/** @typedef {{ kind: string, [fact: string]: string | number }} Decision */
/** @typedef {(decisions: Decision[]) => Promise<void>} Decide */

const MOST_LOOKALIKES = 10;

/** @type {Option[]} */
const SCHEMES = [
  ["5321", "5, 3, 2, 1"],
  ["wins", "Most wins"],
];

/** @type {Option[]} */
const STATUSES = [
  ["withdraw", "has withdrawn"],
  ["disqualify", "is disqualified"],
  ["reinstate", "is back in"],
];

/**
 * A form that also asks for the official's name and reason.
 * @param {Child} fields
 * @param {string} buttonLabel
 * @param {(values: FormValues) => Decision} decisionOf
 * @param {Decide} decide
 */
function signedForm(fields, buttonLabel, decisionOf, decide) {
  const signature = row(officialsNameField(), input("Reason", "reason"));
  return form([fields, signature], buttonLabel, ({ by = "", reason = "", ...values }) => {
    rememberOfficialsName(by);
    return decide([{ ...decisionOf(values), by, reason }]);
  });
}

/** @param {FormValues} values */
function scoringDecisions({ scheme, cut = "0", points = "", bye }) {
  /** @type {Decision[]} */
  const decisions = [
    { kind: "scheme", scheme },
    { kind: "cut", size: Number(cut) },
  ];
  for (const scale of points.split(";")) {
    if (scale.trim()) decisions.push({ kind: "points", points: scale });
  }
  if (bye) decisions.push({ kind: "bye-points", points: bye });
  return decisions;
}

/**
 * @param {ScoringSettings} settings
 * @param {Decide} decide
 */
function scoringForm({ scheme, points, bye, cut }, decide) {
  const fields = [
    row(
      labelled("Scheme", select("scheme", SCHEMES, scheme)),
      input("Players who go on", "cut", {
        type: "number",
        min: "0",
        value: cut ? String(cut) : "",
      }),
    ),
    row(
      input("Points at other table sizes", "points", {
        placeholder: "5,3,1; 5,1",
        value: points.join("; "),
      }),
      input("Points for a bye", "bye", { value: bye ?? "" }),
    ),
  ];
  return form(fields, "Keep", (values) => decide(scoringDecisions(values)));
}

/**
 * @param {string} name
 * @param {string} other
 * @param {Decide} decide
 */
function lookalikeQuestion(name, other, decide) {
  /** @type {Record<string, Decision>} */
  const decisions = {
    first: { kind: "merge", name: other, to: name },
    second: { kind: "merge", name, to: other },
    distinct: { kind: "distinct", name, other },
  };
  const answers = select("answer", [
    ["first", `One person, called ${name}`],
    ["second", `One person, called ${other}`],
    ["distinct", "Two people"],
  ]);
  return folded(
    `Are ${name} and ${other} one person?`,
    signedForm(labelled("They are", answers), "Decide", ({ answer }) => decisions[answer], decide),
  );
}

/** @param {string[]} players */
const playerField = (players) => labelled("Player", select("name", plainOptions(players)));

/**
 * @param {string[]} players
 * @param {Decide} decide
 */
function statusForm(players, decide) {
  const fields = row(playerField(players), labelled("Who", select("kind", STATUSES)));
  return signedForm(fields, "Decide", ({ kind, name }) => ({ kind, name }), decide);
}

/**
 * @param {string[]} players
 * @param {Decide} decide
 */
function renameForm(players, decide) {
  const fields = row(playerField(players), input("Is really", "to", { required: true }));
  return signedForm(fields, "Decide", (values) => ({ kind: "rename", ...values }), decide);
}

/**
 * @param {Option[]} games
 * @param {Decide} decide
 */
function moveForm(games, decide) {
  const fields = [
    labelled("Game", select("game", games)),
    row(
      input("To table", "table"),
      input("To stage", "stage"),
      input("To tournament", "tournament"),
    ),
  ];
  return signedForm(fields, "Move it", (values) => ({ kind: "move", ...values }), decide);
}

/**
 * @param {TournamentState} tournament
 * @param {Decide} decide
 */
export function decisionForms({ settings, players, lookalikes, games, decided, trouble }, decide) {
  const scoring = folded("Scoring and the cut", scoringForm(settings, decide));
  scoring.open = Boolean(trouble);
  return element(
    "div",
    { className: "decisions" },
    lookalikes
      .slice(0, MOST_LOOKALIKES)
      .map(([name, other]) => lookalikeQuestion(name, other, decide)),
    scoring,
    folded("Withdraw or disqualify", statusForm(players, decide)),
    folded("Rename or merge", renameForm(players, decide)),
    folded("Move a game", moveForm(games, decide)),
    foldedList("Decisions so far", decided),
  );
}
