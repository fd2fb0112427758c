// The Rule tab: a finding with its sum, the remedies that fit it, and the other rulings folded.

import { change } from "../changes.js";
import { ask, gamePath } from "../client.js";
import { bold, element, fill, folded, foldedList, notice, paragraph, soft } from "../dom.js";
import { form, input, labelled } from "../fields.js";
import { plural, t } from "../translation.js";
import { allBranches } from "./branches.js";
import { closingSection } from "./closing.js";
import { answerNotice, backButton, menuItem, showingErrors, showPanel } from "./controls.js";
import { askToTakeOut, keptChecksSection } from "./kept-checks.js";
import { enterAgain, keepOpenForm, takeInterruptedForm, unlessRefused } from "./open-form.js";
import { REMEDIES, remedyOf } from "./remedies.js";
import { draftRuling } from "./ruling-form.js";
import { describeClaim, describeRuling } from "./sentences.js";
import { offerLegalMoves } from "./try.js";
import { gameId, refOfFinding, reload, seatPath, show, shown, view } from "./view.js";

/** @import { Claim, Finding, FindingToRule, RulingOptions } from "../api.js" */
/** @import { FormValues, Say } from "../fields.js" */
/** @import { Entered } from "./open-form.js" */
/** @import { Remedy } from "./remedies.js" */
/** @import { Subject } from "./ruling-form.js" */

const MOST_ANSWERS = 3;
const MOST_ITEMS_UNFOLDED = 7;

export function drawRuling() {
  const holder = element("div", { className: "rule-tab" }, soft(t("Finding the remedies…")));
  showPanel("", holder);
  showingErrors(async () => {
    const finding = findingToRule();
    /** @type {Record<string, string>} */
    const query = finding ? { finding: String(shown().outline.findings.indexOf(finding)) } : {};
    /** @type {RulingOptions} */
    const options = await ask(seatPath("remedies", query));
    if (!holder.isConnected) return;
    fill(holder, ruleTab(options, finding));
    await reopenInterruptedForm(options, finding);
  });
}

/**
 * @param {RulingOptions} options
 * @param {Finding | undefined} finding
 */
async function reopenInterruptedForm(options, finding) {
  const kept = takeInterruptedForm();
  if (!kept) return;
  const { open, entered } = kept;
  if (open.form === "claim") {
    openClaimForm(entered);
  } else if (open.form === "check") {
    const check = options.checks.find(({ number }) => number === open.number);
    if (check) askToTakeOut(check, entered);
  } else {
    const { ofFinding, ofOthers } = subjects(options, finding);
    const { kind, fits, branch, stage } = open;
    /** @type {Subject} */
    const subject = branch ? { branch } : { ...(fits ? ofFinding : ofOthers), fits };
    // If the finding was dealt with meanwhile, the ruling must not pass to another unseen.
    const isTheSame = subject.finding?.target === open.finding;
    await draftRuling(remedyOf(kind), {
      ...subject,
      interrupted: { stage: isTheSame ? stage : "form", entered },
    });
  }
}

const openFindings = () => shown().outline.findings.filter(({ ruling }) => !ruling);
const openClaims = () => shown().outline.claims.filter(({ open }) => open);

/** @param {Finding} finding */
const isAskedAbout = ({ ref }) => view.about === ref || view.about.startsWith(`${ref}.`);

/** @param {Finding} finding */
const isHere = (finding) => refOfFinding(finding) === shown().stage.ref;

/** The one that Rule was opened for, or else one at this step, or else the first. */
function findingToRule() {
  const open = openFindings();
  if (view.about === "result") return open.find(isAskedAbout);
  return open.find(isAskedAbout) ?? open.find(isHere) ?? open[0];
}

/**
 * What the remedies that fit are about, and what the others are.
 * @param {RulingOptions} options
 * @param {Finding | undefined} finding
 */
function subjects(options, finding) {
  const { outline, stage } = shown();
  const { lines } = options;
  /** @type {Subject} */
  const subject = { lines, finding: options.finding, target: view.about || stage.ref };
  const ofFinding = { ...subject, target: options.finding?.target ?? subject.target };
  if (options.finding?.is_a_move) {
    const { target } = options.finding;
    ofFinding.offerLegalMoves = () => offerLegalMoves(target);
  }
  // An official who has gone to another step means that one.
  const hasMovedOn = finding && !isHere(finding) && stage.at < outline.steps.length;
  const ofOthers = hasMovedOn ? { ...subject, finding: null } : ofFinding;
  return { ofFinding, ofOthers };
}

/**
 * @param {RulingOptions} options
 * @param {Finding | undefined} finding
 */
function ruleTab(options, finding) {
  const { outline } = shown();
  const { possible } = options;
  const correctsResult = !finding && view.about === "result" && possible.includes("correct");
  const fitting = correctsResult ? ["correct", ...options.fitting] : options.fitting;
  const others = REMEDIES.filter(({ kind }) => possible.includes(kind) && !fitting.includes(kind));

  const { ofFinding, ofOthers } = subjects(options, finding);

  const waits = fitting.length > 0 || openClaims().length > 0 || finding;
  return [
    view.news,
    options.finding ? findingNotice(options.finding) : answersToClaims(options),
    openClaims().map(claimNotice),
    element("div", { className: "fitting" }, fittingItems(fitting, ofFinding)),
    waits ? null : settledSection(),
    otherFindings(finding),
    folded(
      fitting.length > 0 || outline.rulings.length > 0 ? t("Other rulings") : t("Make a ruling"),
      others.map((remedy) => remedyItem(remedy, ofOthers, false)),
    ),
    keptChecksSection(options.checks),
    menuItem(t("File a claim"), t("A player's protest, for a ruling to answer."), () =>
      openClaimForm(),
    ),
    waits && outline.rulings.length > 0 ? closingSection() : null,
  ];
}

/** @param {Claim} claim */
function claimNotice(claim) {
  const step = shown().outline.steps.find(({ ref }) => ref === claim.about);
  const played = step
    ? soft(t("That step: {account:sentences}", { account: [step.words, ...step.reckoning] }))
    : null;
  return notice("claim", paragraph(describeClaim(claim)), played);
}

/**
 * @param {string[]} fitting
 * @param {Subject} subject
 */
function fittingItems(fitting, subject) {
  /** @param {string[]} kinds */
  const items = (kinds) => kinds.map((kind) => remedyItem(remedyOf(kind), subject, true));
  const readings = subject.finding?.readings ?? [];
  if (readings.length === 0) return items(fitting);
  return readings.map(({ title, kinds }) => [paragraph(bold(`${title}:`)), items(kinds)]);
}

/** @param {string[]} items */
function reckoningOf(items) {
  if (items.length > MOST_ITEMS_UNFOLDED) return foldedList(t("The sum, item by item"), items);
  return items.length > 0 ? soft(items.join(" ")) : null;
}

/** @param {FindingToRule} finding */
function findingNotice({ title, accounts }) {
  const assumptions = new Set(accounts.flatMap((account) => account.assumptions));
  return notice(
    accounts.some((account) => account.is_proven) ? "bad" : "",
    paragraph(bold(title)),
    accounts.map(({ message, reckoning }) => [paragraph(message), reckoningOf(reckoning)]),
    [...assumptions].map((sentence) => soft(sentence)),
  );
}

/** @param {RulingOptions} options */
function answersToClaims({ answers }) {
  if (openClaims().length === 0) return null;
  if (answers.length > 0) return answers.slice(0, MOST_ANSWERS).map(answerNotice);
  return notice(
    "",
    t("Nothing that is written down is found wrong. That need not settle the claim."),
  );
}

function settledSection() {
  const standing = shown().outline.rulings.filter((ruling) => !ruling.overturned_by);
  if (standing.length === 0) return soft(t("No finding or claim waits for a ruling."));
  return [closingSection(), foldedList(t("Rulings so far"), standing.map(describeRuling))];
}

/** @param {Finding | undefined} shownFinding */
function otherFindings(shownFinding) {
  const others = openFindings().filter(({ ref }) => ref !== shownFinding?.ref);
  if (others.length === 0) return null;
  const items = others.map((finding) =>
    menuItem(finding.heading, finding.message, () =>
      show({ mode: "rule", at: refOfFinding(finding), about: finding.ref }),
    ),
  );
  return folded(
    plural("{count} other finding", "{count} other findings", { count: others.length }),
    items,
  );
}

/**
 * @param {Remedy} remedy
 * @param {Subject} subject
 * @param {boolean} fits
 */
function remedyItem(remedy, subject, fits) {
  const { finding } = subject;
  const needsABranch = remedy.kind === "assign" && !allBranches().some(({ finished }) => finished);
  if (fits && needsABranch && subject.offerLegalMoves) {
    const does = t("Pick a legal move and play it to the end. Its result counts.");
    return menuItem(t("Count a legal move instead"), does, subject.offerLegalMoves);
  }
  const player = shown().outline.players[finding?.seat ?? -1];
  const name = fits && player && remedy.nameFor ? remedy.nameFor(player) : remedy.name;
  const does = finding?.does[remedy.kind] ?? remedy.does;
  return menuItem(name, does, () => draftRuling(remedy, { ...subject, fits }));
}

/**
 * @param {FormValues} values
 * @param {Say} say
 */
async function fileClaim(values, say) {
  await unlessRefused(change(`${gamePath(gameId)}/claims`, values, say));
  await reload();
}

/** @param {Entered} [entered] Before a reload. */
function openClaimForm(entered = {}) {
  const players = shown().outline.players.map((value) => element("option", { value }));
  const suggestions = element("datalist", { id: "claimants" }, players);
  const claimant = element("input", { name: "by", required: true, maxLength: 100 });
  claimant.setAttribute("list", suggestions.id);
  const fields = [
    labelled(t("Who claims it"), claimant),
    suggestions,
    input(t("What is claimed"), "text", { required: true }),
    soft(
      t(
        "While hands are hidden, the other players see only that there is a claim. They read it when the game ends.",
      ),
    ),
  ];
  const made = form(fields, t("File the claim"), fileClaim, backButton());
  showPanel(t("File a claim"), made);
  enterAgain(entered, made);
  keepOpenForm({ form: "claim" }, made);
}
