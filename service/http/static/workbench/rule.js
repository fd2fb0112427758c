// The Rule tab: a finding with its sum, the remedies that fit it, and the other rulings folded.

import { change } from "../changes.js";
import { ask, gamePath } from "../client.js";
import { bold, element, fill, folded, foldedList, notice, paragraph, soft } from "../dom.js";
import { form, input, labelled } from "../fields.js";
import { counted } from "../words.js";
import { allBranches } from "./branches.js";
import { closingSection } from "./closing.js";
import { answerNotice, backButton, menuItem, showingErrors, showPanel } from "./controls.js";
import { keptChecksSection } from "./kept-checks.js";
import { REMEDIES, remedyOf } from "./remedies.js";
import { draftRuling } from "./ruling-form.js";
import { describeClaim, describeRuling } from "./sentences.js";
import { offerLegalMoves } from "./try.js";
import { gameId, refOfFinding, reload, seatPath, show, shown, view } from "./view.js";

/** @import { Claim, Finding, FindingToRule, RulingOptions } from "../api.js" */
/** @import { FormValues, Say } from "../fields.js" */
/** @import { Remedy } from "./remedies.js" */
/** @import { Subject } from "./ruling-form.js" */

const MOST_ANSWERS = 3;
const MOST_ITEMS_UNFOLDED = 7;

export function drawRuling() {
  const holder = element("div", { className: "rule-tab" }, soft("Finding the remedies…"));
  showPanel("", holder);
  showingErrors(async () => {
    const finding = findingToRule();
    /** @type {Record<string, string>} */
    const query = finding ? { finding: String(shown().outline.findings.indexOf(finding)) } : {};
    /** @type {RulingOptions} */
    const options = await ask(seatPath("remedies", query));
    if (holder.isConnected) fill(holder, ruleTab(options, finding));
  });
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
 * @param {RulingOptions} options
 * @param {Finding | undefined} finding
 */
function ruleTab(options, finding) {
  const { outline, stage } = shown();
  const { possible, lines } = options;
  const correctsResult = !finding && view.about === "result" && possible.includes("correct");
  const fitting = correctsResult ? ["correct", ...options.fitting] : options.fitting;
  const others = REMEDIES.filter(({ kind }) => possible.includes(kind) && !fitting.includes(kind));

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

  const waits = fitting.length > 0 || openClaims().length > 0 || finding;
  return [
    view.news,
    options.finding ? findingNotice(options.finding) : answersToClaims(options),
    openClaims().map(claimNotice),
    element("div", { className: "fitting" }, fittingItems(fitting, ofFinding)),
    waits ? null : settledSection(),
    otherFindings(finding),
    folded(
      fitting.length > 0 || outline.rulings.length > 0 ? "Other rulings" : "Make a ruling",
      others.map((remedy) => remedyItem(remedy, ofOthers, false)),
    ),
    keptChecksSection(options.checks),
    menuItem("File a claim", "A player's protest, for a ruling to answer.", openClaimForm),
    waits && outline.rulings.length > 0 ? closingSection() : null,
  ];
}

/** @param {Claim} claim */
function claimNotice(claim) {
  const step = shown().outline.steps.find(({ ref }) => ref === claim.about);
  const played = step ? soft(["That step:", step.words, ...step.reckoning].join(" ")) : null;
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
  if (items.length > MOST_ITEMS_UNFOLDED) return foldedList("The sum, item by item", items);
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
  return notice("", "Nothing that is written down is found wrong. That need not settle the claim.");
}

function settledSection() {
  const standing = shown().outline.rulings.filter((ruling) => !ruling.overturned_by);
  if (standing.length === 0) return soft("No finding or claim waits for a ruling.");
  return [closingSection(), foldedList("Rulings so far", standing.map(describeRuling))];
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
  return folded(counted(others.length, "other finding"), items);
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
    const does = "Pick a legal move and play it to the end. Its result counts.";
    return menuItem("Count a legal move instead", does, subject.offerLegalMoves);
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
  await change(`${gamePath(gameId)}/claims`, values, say);
  await reload();
}

function openClaimForm() {
  const players = shown().outline.players.map((value) => element("option", { value }));
  const suggestions = element("datalist", { id: "claimants" }, players);
  const claimant = element("input", { name: "by", required: true, maxLength: 100 });
  claimant.setAttribute("list", suggestions.id);
  const fields = [
    labelled("Who claims it", claimant),
    suggestions,
    input("What is claimed", "text", { required: true }),
    soft(
      "While hands are hidden, the other players see only that there is a claim. ",
      "They read it when the game ends.",
    ),
  ];
  showPanel("File a claim", form(fields, "File the claim", fileClaim, backButton()));
}
