// The form in which a ruling is drafted.

import { ask } from "../client.js";
import { element, fill, paragraph, soft } from "../dom.js";
import {
  checkbox,
  form,
  input,
  labelled,
  officialsNameField,
  rememberOfficialsName,
  select,
} from "../fields.js";
import { allBranches, startTrying } from "./branches.js";
import { action, backButton, showingErrors, showPanel } from "./controls.js";
import { chooseLineForm } from "./line-forms.js";
import { isOpenWrongSum } from "./remedies.js";
import { previewRuling } from "./ruling-preview.js";
import { describeBranch, describeRuling } from "./sentences.js";
import { refBefore, refOfFinding, seatPath, shown } from "./view.js";

/** @import { NewRuling, Option, Stage } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */
/** @import { Remedy } from "./remedies.js" */

/** @param {number} index */
const seatName = (index) => `p${index + 1}`;

/**
 * A remedy for one kind of line offers only lines of that kind.
 * @param {Remedy} remedy
 */
function targetOptions({ needs }) {
  const { steps, findings } = shown().outline;
  /** @type {Option[]} */
  const options = [];
  for (const step of steps) {
    if (step.is_step) options.push([step.ref, `${step.ref} ${step.text}`]);
    for (const { ref, text } of step.declarations) options.push([ref, `Written down: ${text}`]);
  }
  // A record that has only its result has no step for it to stand below.
  const alone = steps.find(({ ref, declarations }) => ref === "result" && !declarations.length);
  if (alone) options.push([alone.ref, `Written down: ${alone.text}`]);
  if (needs.includes("totals")) {
    return options.filter(([ref]) => ref.startsWith("result") || ref.includes(".score"));
  }
  if (needs.includes("due")) {
    const wrongSums = findings.filter(isOpenWrongSum).map(({ ref }) => ref);
    return options.filter(([ref]) => wrongSums.includes(ref));
  }
  return options;
}

/**
 * It starts at a finding here, or else at this step, at any open finding, or at the last line.
 * @param {Remedy} remedy
 */
function targetMenu(remedy) {
  const { outline, stage } = shown();
  const options = targetOptions(remedy);
  const offered = options.map(([ref]) => ref);
  const open = outline.findings.filter(({ ruling }) => !ruling);
  const here = open.filter((finding) => refOfFinding(finding) === stage.ref);
  const preferred = [...here.map(({ ref }) => ref), stage.ref, ...open.map(({ ref }) => ref)];
  const chosen = preferred.find((ref) => offered.includes(ref)) ?? offered[offered.length - 1];
  return select("target", options, chosen);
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
 * @param {HTMLSelectElement} target
 * @param {() => void} reopen Comes back to the ruling's form.
 */
function correctionFields(target, reopen) {
  const menu = select("line", []);
  /** @type {Stage} */
  let stage = shown().stage;

  async function offerMoves() {
    stage = await ask(seatPath("position"), { body: { at: positionBefore(target.value) } });
    const options = stage.moves.map(({ text, words }) => element("option", { value: text }, words));
    fill(menu, options);
  }

  function askForOtherLine() {
    chooseLineForm("What happened?", stage, ["move", "chance", "seen"], (line) => {
      if (line) {
        const label = `${line.title}, as filled in`;
        menu.append(element("option", { value: line.text, selected: true }, label));
      }
      reopen();
    });
  }

  target.onchange = () => showingErrors(offerMoves);
  if (target.value) showingErrors(offerMoves);
  return [labelled("What really happened", menu), action("Something else…", askForOtherLine)];
}

function playerField() {
  /** @type {Option[]} */
  const options = shown().outline.players.map((name, index) => [seatName(index), name]);
  return labelled("Which player", select("player", options));
}

function totalsFields() {
  const totals = shown().outline.players.map((name, index) =>
    input(`Right total of ${name}`, `total ${seatName(index)}`, { type: "number", step: "1" }),
  );
  const hint = "Give a player's right total only where it cannot be worked out from the record.";
  return [soft(hint), totals];
}

/**
 * @param {string} branch
 * @param {string} description
 * @param {string} value
 */
function shareField(branch, description, value) {
  const properties = { type: "number", min: "0", max: "100", value };
  return input(`${description} Per cent:`, `share ${branch}`, properties);
}

/** @param {string | null} chosenBranch It starts with the whole share. Null for the first. */
function sharesFields(chosenBranch) {
  const finished = allBranches().filter((branch) => branch.finished);
  const newBranch = action("Make a branch from this step", startTrying);
  if (finished.length === 0) return [paragraph("No branch is played to the end yet."), newBranch];
  const chosen = chosenBranch ?? finished[0].name;
  const shares = finished.map((branch) => {
    const description = `${branch.name}. ${describeBranch(branch)}`;
    return shareField(branch.name, description, branch.name === chosen ? "100" : "");
  });
  return [shares, shareField("main", "The game as it was played.", ""), newBranch];
}

function rulingField() {
  const standing = shown().outline.rulings.filter((ruling) => !ruling.overturned_by);
  /** @type {Option[]} */
  const options = standing.map((ruling) => [String(ruling.number), describeRuling(ruling)]);
  return labelled("Which ruling", select("ruling", options.reverse()));
}

/** @param {Remedy} remedy */
function claimBoxes(remedy) {
  const open = shown().outline.claims.filter((claim) => claim.open);
  const ticked = open.length === 1 && !remedy.isPenalty;
  return open.map(({ number, by, text }) =>
    checkbox(`It answers claim ${number}, by ${by}: ${text}`, `claim ${number}`, ticked),
  );
}

/**
 * @param {Remedy} remedy
 * @param {string | null} chosenBranch
 * @param {() => void} reopen
 */
function remedyFields(remedy, chosenBranch, reopen) {
  const { needs } = remedy;
  /** @type {Child[]} */
  const fields = [];
  if (needs.includes("target")) {
    const target = targetMenu(remedy);
    fields.push(labelled(needs.includes("totals") ? "Which totals" : "Which step", target));
    if (needs.includes("line")) fields.push(correctionFields(target, reopen));
  }
  if (needs.includes("player")) fields.push(playerField());
  if (needs.includes("points")) {
    fields.push(input("How many points", "points", { type: "number", min: "1", required: true }));
  }
  if (needs.includes("totals")) fields.push(totalsFields());
  if (needs.includes("due")) {
    const label = "£ that were due, if the record does not tell";
    fields.push(input(label, "due", { type: "number", min: "0" }));
  }
  if (needs.includes("shares")) fields.push(sharesFields(chosenBranch));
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
 * @param {FormValues} values
 */
function readRuling({ needs, write }, values) {
  const shares = fieldGroup(values, "share ")
    .filter(({ value }) => Number(value) !== 0)
    .map(({ name, value }) => `${value}% ${name}`)
    .join(", ");
  const totals = fieldGroup(values, "total ")
    .map(({ name, value }) => `${name} ${value}`)
    .join(", ");
  if (needs.includes("shares") && !shares) throw new Error("Give a line its share, such as 100.");
  if (needs.includes("target") && !values.target)
    throw new Error("This game has no such line yet.");
  if (needs.includes("line") && !values.line) throw new Error("Say what really happened.");

  /** @type {NewRuling} */
  const ruling = {
    ruling: write({ ...values, shares, totals }),
    by: values.by,
    reason: values.reason,
  };
  if (shown().outline.claims.length > 0) {
    ruling.claims = fieldGroup(values, "claim ").map(({ name }) => Number(name));
  }
  return ruling;
}

/**
 * @param {Remedy} remedy
 * @param {string | null} [chosenBranch] The branch whose result is to be assigned.
 */
export function openRulingForm(remedy, chosenBranch = null) {
  // The same form is shown again after a preview, so that it still has what was entered.
  const open = () => showPanel(remedy.name, soft(remedy.does), rulingForm);
  const fields = [
    remedyFields(remedy, chosenBranch, open),
    claimBoxes(remedy),
    officialsNameField(),
    input("Reason, which players read once no hand is hidden", "reason", { required: true }),
  ];
  /** @param {FormValues} values */
  function submit(values) {
    rememberOfficialsName(values.by ?? "");
    return previewRuling(readRuling(remedy, values), open);
  }
  const rulingForm = form(fields, "See what it changes", submit, backButton());
  open();
}
