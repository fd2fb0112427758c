// The forms for a tournament's decisions. A refresh updates them in place, so nothing typed is lost.

import { element, folded, row } from "../dom.js";
import { input, labelled, plainOptions, select, setOptions, signedForm } from "../fields.js";
import { inContext, t } from "../translation.js";
import { scoringForm } from "./scoring.js";
import { updateChildren } from "./update.js";

/** @import { Decided, Decision, Option, TournamentState } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */

/** @typedef {(decisions: Decision[]) => Promise<void>} Decide */

const MOST_LOOKALIKES = 10;

/** @type {Option[]} */
const STATUSES = [
  ["withdraw", t(inContext("a player's new status", "has withdrawn"))],
  ["disqualify", t(inContext("a player's new status", "is disqualified"))],
  ["reinstate", t(inContext("a player's new status", "is back in"))],
];

/**
 * Folds and empties itself once it has decided.
 * @param {string} title
 * @param {Child} fields
 * @param {string} buttonLabel
 * @param {(values: FormValues) => Decision} decisionOf
 * @param {Decide} decide
 */
function decisionFold(title, fields, buttonLabel, decisionOf, decide) {
  const made = signedForm(fields, buttonLabel, async (signature, values) => {
    await decide([{ ...decisionOf(values), ...signature }]);
    made.reset();
    fold.open = false;
  });
  const fold = folded(title, made);
  return fold;
}

/**
 * @param {[string, string]} names
 * @param {Decide} decide
 */
function lookalikeQuestion([name, other], decide) {
  /** @type {Record<string, Decision>} */
  const decisions = {
    first: { kind: "merge", name: other, to: name },
    second: { kind: "merge", name, to: other },
    distinct: { kind: "distinct", name, other },
  };
  const answers = select("answer", [
    ["first", t("One person, called {name}", { name })],
    ["second", t("One person, called {name}", { name: other })],
    ["distinct", t("Two people")],
  ]);
  const title = t("Are {name} and {other} one person?", { name, other });
  const field = labelled(t("They are"), answers);
  return decisionFold(
    title,
    field,
    t(inContext("for a tournament", "Decide")),
    ({ answer }) => decisions[answer],
    decide,
  );
}

/**
 * @param {Decided} decided
 * @param {Decide} decide
 */
function decidedItem({ number, sentence, in_force: inForce }, decide) {
  const numbered = `${number}. ${sentence}`;
  if (!inForce)
    return element("p", { className: "soft" }, element("s", {}, numbered), " ", t("Taken back."));
  return decisionFold(numbered, [], t("Take it back"), () => ({ kind: "undo", number }), decide);
}

/** @param {Decide} decide */
export function decisionForms(decide) {
  const questions = element("div");
  const scoring = scoringForm(decide);
  const playerMenus = [select("name", []), select("name", [])];
  const [leaving, renamed] = playerMenus.map((menu) => labelled(t("Player"), menu));
  const history = element("div", { className: "decided" });
  const historyFold = folded(t("Decisions so far"), history);
  const holder = element(
    "div",
    { className: "decisions" },
    questions,
    scoring.fold,
    decisionFold(
      t("Withdraw or disqualify"),
      row(
        leaving,
        labelled(t(inContext("before a player's new status", "Who")), select("kind", STATUSES)),
      ),
      t(inContext("for a tournament", "Decide")),
      ({ kind, name }) => ({ kind, name }),
      decide,
    ),
    decisionFold(
      t("Rename or merge"),
      row(renamed, input(t("Is really"), "to", { required: true })),
      t(inContext("for a tournament", "Decide")),
      ({ name, to = "" }) => ({ kind: "rename", name, to }),
      decide,
    ),
    historyFold,
  );

  /** @param {TournamentState} tournament */
  function update({ settings, players, lookalikes, decided, trouble }) {
    updateChildren(questions, lookalikes.slice(0, MOST_LOOKALIKES), JSON.stringify, (names) =>
      lookalikeQuestion(names, decide),
    );
    scoring.follow(settings, trouble);
    for (const menu of playerMenus) {
      menu.required = true;
      setOptions(menu, [["", t("Choose…")], ...plainOptions(players)]);
    }
    historyFold.hidden = decided.length === 0;
    updateChildren(
      history,
      [...decided].reverse(),
      ({ number }) => String(number),
      (item) => decidedItem(item, decide),
    );
  }

  return { holder, update };
}
