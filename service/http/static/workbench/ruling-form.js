// The form in which a ruling is drafted.

import { ask } from "../client.js";
import { element, fill, folded, paragraph, row, soft } from "../dom.js";
import { checkbox, form, input, labelled, select } from "../fields.js";
import { t } from "../translation.js";
import { allBranches, startTrying } from "./branches.js";
import { action, backButton, showingErrors, showPanel } from "./controls.js";
import { chooseLineForm, openLineForm } from "./line-forms.js";
import { enterAgain, keepOpenForm } from "./open-form.js";
import { previewRuling, signatureOfRuling } from "./ruling-preview.js";
import { describeBranch, describeRuling } from "./sentences.js";
import { redraw, refBefore, seatPath, shown, tappedCall } from "./view.js";

/** @import { DraftRuling, FilledForm, FindingToRule, Option, RulableLine, Stage } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */
/** @import { OnFilled } from "./line-forms.js" */
/** @import { Entered, OpenRuling } from "./open-form.js" */
/** @import { Remedy } from "./remedies.js" */

/**
 * What a ruling is about, as far as that is known before its form is filled in.
 * @typedef {object} Subject
 * @property {RulableLine[]} [lines]
 * @property {FindingToRule | null} [finding]
 * @property {string} [target] The ref of the line that the form starts at.
 * @property {string} [branch] The one whose result is to be assigned.
 * @property {() => unknown} [offerLegalMoves] Lists those in the place of the finding's move.
 * @property {boolean} [fits] The remedy was offered for this very subject.
 * @property {{ stage: OpenRuling["stage"], entered: Entered }} [interrupted] By a reload.
 */

/** @param {number} index */
const seatName = (index) => `p${index + 1}`;

/**
 * Nothing is chosen in it until the official does so, unless `chosen` is one of its options.
 * @param {string} name
 * @param {Option[]} options
 * @param {string} [chosen]
 */
function menuToChooseFrom(name, options, chosen = "") {
  const menu = select(name, [["", t("Choose…")], ...options], chosen);
  menu.required = true;
  return menu;
}

/**
 * A remedy for one kind of line offers only lines of that kind.
 * @param {Remedy} remedy
 * @param {RulableLine} line
 */
function canName({ kind }, line) {
  if (kind === "correct") return line.totals.length > 0;
  if (kind === "repay") return line.due !== null;
  if (kind === "stands") return line.has_finding;
  return kind !== "rewind" || line.is_step || line.has_finding;
}

/**
 * The menu of lines, and below it what must be asked about the chosen one.
 * @param {Remedy} remedy
 * @param {Subject} subject
 * @param {() => void} reopen Comes back to the ruling's form.
 */
function targetFields(remedy, subject, reopen) {
  const { needs } = remedy;
  const entered = subject.interrupted?.entered;
  const lines = (subject.lines ?? []).filter((line) => canName(remedy, line));
  /** @type {Option[]} */
  const options = lines.map(({ ref, title, words }) => [ref, `${title}: ${words}`]);
  const menu = menuToChooseFrom(
    "target",
    options,
    lines.length === 1 ? lines[0].ref : (entered?.target ?? subject.target),
  );
  const details = element("div", { className: "ruling-fields" });

  function drawDetails() {
    const line = lines.find(({ ref }) => ref === menu.value);
    fill(details);
    if (!line) return;
    const chosen = line.ref === entered?.target ? entered.line : "";
    fill(
      details,
      soft(line.words),
      needs.includes("line") ? correctionFields(remedy, line, chosen, reopen) : null,
      needs.includes("totals") ? totalsFields(line) : null,
      needs.includes("due") ? dueField(line) : null,
    );
  }

  menu.onchange = drawDetails;
  drawDetails();
  return [labelled(needs.includes("totals") ? t("Which totals") : t("Which step"), menu), details];
}

/**
 * The ref of the position in which a step was made, or a declaration written down.
 * @param {string} target
 */
function positionBefore(target) {
  const { steps } = shown().outline;
  const above = steps.find(({ declarations }) => declarations.some(({ ref }) => ref === target));
  return above ? above.ref : refBefore(target);
}

/**
 * The legal moves before the chosen step, or any line from a form.
 * @param {Remedy} remedy
 * @param {RulableLine} target
 * @param {string} chosen The line that was chosen before a reload, if any.
 * @param {() => void} reopen
 */
function correctionFields(remedy, target, chosen, reopen) {
  const menu = menuToChooseFrom("line", []);
  /** @param {string} value */
  const choose = (value) =>
    menu.append(element("option", { value, selected: true }, t("What you filled in")));
  if (chosen) choose(chosen);

  const buttons = row(action(t("Something else…"), askForOtherLine));

  /** @param {Parameters<OnFilled>[0]} line */
  function onFilled(line) {
    if (line) choose(line.text);
    reopen();
  }

  async function askForOtherLine() {
    /** @type {Stage} */
    const stage = await ask(seatPath("position"), { body: { at: positionBefore(target.ref) } });
    chooseLineForm(t("What happened?"), stage, ["move", "chance", "seen"], onFilled);
  }

  async function offerLines() {
    /** @type {{ moves: { text: string, words: string }[], filled: FilledForm | null }} */
    const { moves, filled } = await ask(seatPath("legal-moves", { before: target.ref }));
    if (target.is_step || remedy.kind === "insert") {
      const { value } = menu;
      if (moves.some(({ text }) => text === value)) menu.selectedOptions[0].remove();
      menu.append(...moves.map(({ text, words }) => element("option", { value: text }, words)));
      menu.value = value;
    }
    if (filled && remedy.kind === "replace") {
      const edit = () =>
        openLineForm(filled.form, filled, onFilled, { draft: `rule ${target.ref}` });
      buttons.append(action(t("Change what it says…"), edit));
    }
  }

  showingErrors(offerLines);
  return [labelled(t("What really happened"), menu), buttons];
}

/** @param {Subject} subject */
function playerField({ finding }) {
  /** @type {Option[]} */
  const options = shown().outline.players.map((name, index) => [seatName(index), name]);
  const seat = finding?.seat ?? null;
  return labelled(
    t("Which player"),
    menuToChooseFrom("player", options, seat === null ? "" : seatName(seat)),
  );
}

/** @param {RulableLine} line */
function totalsFields({ totals, has_finding: hasFinding }) {
  const { players } = shown().outline;
  /** @param {RulableLine["totals"][number]} total */
  function field({ seat, needs_recount: required }) {
    const properties = { type: "number", step: "1", required };
    return input(
      t("Right total of {player}", { player: players[seat] }),
      `total ${seatName(seat)}`,
      properties,
    );
  }
  const needed = totals.filter((total) => total.needs_recount).map(field);
  const others = totals.filter((total) => !total.needs_recount).map(field);
  if (!hasFinding) return [soft(t("Give each total that you have recounted.")), others];
  return [needed, others.length > 0 ? folded(t("Give another recounted total"), others) : null];
}

/** @param {RulableLine} line */
function dueField({ due }) {
  if (!due || (due.least !== null && due.least === due.most)) return null;
  const properties = { type: "number", min: String(due.least ?? 0), required: true };
  const label = t("How many £ were due? The record does not tell.");
  return input(
    label,
    "due",
    due.most === null ? properties : { ...properties, max: String(due.most) },
  );
}

/**
 * @param {string} branch
 * @param {string} description
 * @param {string} value
 */
function shareField(branch, description, value) {
  const properties = { type: "number", min: "0", max: "100", value };
  return input(t("{description} Per cent:", { description }), `share ${branch}`, properties);
}

/** @param {Subject} subject Its branch starts with the whole share. */
function sharesFields({ branch: chosen, offerLegalMoves }) {
  const finished = allBranches().filter((branch) => branch.finished);
  const newBranch = offerLegalMoves
    ? action(t("Try a legal move instead"), offerLegalMoves)
    : action(t("Make a branch from this step"), startTrying);
  if (finished.length === 0)
    return [paragraph(t("No branch is played to the end yet.")), newBranch];
  const shares = finished.map((branch) => {
    const description = `${branch.name}. ${describeBranch(branch)}`;
    return shareField(
      branch.name,
      description,
      branch.name === chosen || finished.length === 1 ? "100" : "",
    );
  });
  return [shares, shareField("main", t("The game as it was played."), ""), newBranch];
}

function rulingField() {
  const standing = shown().outline.rulings.filter((ruling) => !ruling.overturned_by);
  /** @type {Option[]} */
  const options = standing.map((ruling) => [String(ruling.number), describeRuling(ruling)]);
  return labelled(
    t("Which ruling"),
    menuToChooseFrom("ruling", options.reverse(), options.length === 1 ? options[0][0] : ""),
  );
}

/**
 * A penalty for a wrong total could be taken for its correction, so only a move's is tied to it.
 * @param {Remedy} remedy
 * @param {Subject} subject
 */
function isForTheFinding({ isPenalty, kind }, { finding }) {
  return Boolean(isPenalty && kind !== "bot" && finding?.is_a_move);
}

const openClaims = () => shown().outline.claims.filter((claim) => claim.open);

/**
 * @param {Remedy} remedy
 * @param {Subject} subject
 */
function whatItSettles(remedy, subject) {
  const open = openClaims();
  const isForFinding = isForTheFinding(remedy, subject);
  // A call that the official has not tapped may be about something else.
  const fitsTheOnlyClaim = open[0]?.called
    ? remedy.kind === "rejected"
    : isForFinding || !remedy.isPenalty;
  const ticked = open.length === 1 && fitsTheOnlyClaim ? open[0].number : tappedCall;
  return [
    isForFinding
      ? checkbox(
          t("It deals with this: {finding}", { finding: subject.finding?.title }),
          "for",
          true,
        )
      : null,
    open.map(({ number, by, text }) =>
      checkbox(
        t("It answers claim {number}, by {player}: {text}", { number, player: by, text }),
        `claim ${number}`,
        number === ticked,
      ),
    ),
  ];
}

/**
 * @param {Remedy} remedy
 * @param {Subject} subject
 * @param {() => void} reopen
 */
function remedyFields(remedy, subject, reopen) {
  const { needs } = remedy;
  /** @type {Child[]} */
  const fields = [];
  if (needs.includes("target")) fields.push(targetFields(remedy, subject, reopen));
  if (needs.includes("player")) fields.push(playerField(subject));
  if (needs.includes("points")) {
    fields.push(
      input(t("How many points"), "points", { type: "number", min: "1", required: true }),
    );
  }
  if (needs.includes("shares")) fields.push(sharesFields(subject));
  if (needs.includes("ruling")) fields.push(rulingField());
  return fields;
}

/**
 * The fields whose names begin with a prefix, each with the rest of its name.
 * @param {FormValues} values
 * @param {string} prefix
 */
function fieldGroup(values, prefix) {
  return Object.entries(values)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => ({ name: name.slice(prefix.length), value }));
}

/**
 * @param {Remedy} remedy
 * @param {Subject} subject
 * @param {FormValues} values
 * @returns {DraftRuling}
 */
function readRuling({ kind, needs, write }, { finding }, values) {
  const shares = fieldGroup(values, "share ")
    .filter(({ value }) => Number(value) !== 0)
    .map(({ name, value }) => `${value}% ${name}`)
    .join(", ");
  const totals = fieldGroup(values, "total ")
    .map(({ name, value }) => `${name} ${value}`)
    .join(", ");
  if (needs.includes("shares") && !shares)
    throw new Error(t("Give a line its share, such as 100."));
  const claims = fieldGroup(values, "claim ").map(({ name }) => Number(name));
  if (kind === "rejected" && claims.length === 0) throw new Error(t("Tick the claim to dismiss."));

  const decision = write({ ...values, shares, totals });
  const ruling = finding && values.for ? `${decision} for ${finding.target}` : decision;
  return shown().outline.claims.length > 0 ? { ruling, claims } : { ruling };
}

/**
 * Where its subject leaves nothing to ask, the preview comes at once.
 * @param {Remedy} remedy
 * @param {Subject} subject
 */
export async function draftRuling(remedy, subject) {
  const signature = signatureOfRuling();
  /** @param {OpenRuling["stage"]} stage */
  function keepAt(stage) {
    const { fits = false, branch, finding } = subject;
    const about = { kind: remedy.kind, fits, branch, finding: finding?.target };
    keepOpenForm({ form: "ruling", ...about, stage }, rulingForm, ...signature);
  }
  // The same elements are shown again after a preview, so that they still have what was entered.
  function open() {
    showPanel(remedy.name, soft(remedy.does), rulingForm);
    keepAt("form");
  }
  /**
   * @param {FormValues} values
   * @param {() => unknown} goBack
   */
  async function preview(values, goBack) {
    await previewRuling(readRuling(remedy, subject, values), { signature, change: open, goBack });
    keepAt(goBack === open ? "preview" : "preview at once");
  }
  const fields = [remedyFields(remedy, subject, open), whatItSettles(remedy, subject)];
  const submit = (/** @type {FormValues} */ values) => preview(values, open);
  const rulingForm = form(fields, t("See what it changes"), submit, backButton());

  if (subject.interrupted) {
    const { stage, entered } = subject.interrupted;
    enterAgain(entered, rulingForm, ...signature);
    open(); // It stays if the game no longer accepts the ruling.
    if (stage !== "form") await preview(enteredIn(rulingForm), stage === "preview" ? open : redraw);
  } else if (leavesNothingToAsk(remedy, subject) && rulingForm.checkValidity()) {
    await preview(enteredIn(rulingForm), redraw);
  } else {
    open();
  }
}

/**
 * @param {Remedy} remedy
 * @param {string} branch The one whose result is to be assigned.
 */
export const openRulingForm = (remedy, branch) => draftRuling(remedy, { branch });

/**
 * @param {Remedy} remedy
 * @param {Subject} subject
 */
function leavesNothingToAsk({ needs }, { fits, finding }) {
  if (openClaims().length > 1 || needs.includes("shares")) return false;
  return needs.length === 0 || Boolean(fits && finding);
}

/**
 * @param {HTMLFormElement} filled
 * @returns {FormValues}
 */
function enteredIn(filled) {
  const entries = [...new FormData(filled)].map(([name, value]) => [name, String(value)]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}
