// The game at a glance: verdict, disputes, steps, scores and branches.

import { ask, gamePath } from "../client.js";
import { download } from "../download.js";
import {
  bold,
  element,
  fill,
  folded,
  foldedList,
  heading,
  list,
  notice,
  refLabel,
  row,
  serverHtml,
  soft,
} from "../dom.js";
import { form, input, labelled, select } from "../fields.js";
import { officialsToken } from "../tokens.js";
import { plural, t } from "../translation.js";
import { refInWords } from "../words.js";
import { otherLinesSection } from "./branches.js";
import { closingSection, documentAddress } from "./closing.js";
import { action, answerNotice, menuItem, showingErrors, showPanel } from "./controls.js";
import { describeClaim, describeRuling } from "./sentences.js";
import {
  EVERY_CARD,
  gameId,
  NO_SEAT,
  publicPath,
  refOfFinding,
  show,
  shown,
  view,
} from "./view.js";

/** @import { Finding, Option, Outline, Step } from "../api.js" */
/** @import { Child } from "../dom.js" */

const SIGNS = { finding: "!", ruling: "§", claim: "?" };
const SIGN_NAMES = { finding: t("finding"), ruling: t("ruling"), claim: t("claim") };
const SHOWN_UNFOLDED = 3;

/** @type {Record<string, "good" | "bad">} */
const VERDICT_TONES = { legal: "good", ruled: "good", illegal: "bad", altered: "bad" };

export function drawOverview() {
  const { outline } = shown();
  showPanel(
    "",
    view.news,
    verdictNotice(outline),
    closingSection(),
    withRestFolded(outline.disputed.map(answerNotice), (count) =>
      plural("{count} more answer", "{count} more answers", { count }),
    ),
    outline.remarks.map((remark) => notice("", remark)),
    withRestFolded(outline.findings.map(findingItem), (count) =>
      plural("{count} more finding", "{count} more findings", { count }),
    ),
    list([...outline.claims.map(describeClaim), ...outline.rulings.map(describeRuling)]),
    foldedList(t("Not checked"), outline.unchecked),
    stepsSection(outline.steps),
    serverHtml(outline.result),
    serverHtml(outline.rounds),
    otherLinesSection(),
    moreSection(),
  );
}

/** @param {Outline} outline */
function verdictNotice({ verdict, headline, meaning }) {
  return notice(VERDICT_TONES[verdict] ?? "", bold(`${headline}. `), meaning);
}

/**
 * @param {Child[]} items
 * @param {(count: number) => string} titleOf The folded ones.
 */
function withRestFolded(items, titleOf) {
  const rest = items.slice(SHOWN_UNFOLDED);
  if (rest.length === 0) return items;
  return [items.slice(0, SHOWN_UNFOLDED), folded(titleOf(rest.length), rest)];
}

/** @param {Finding} finding */
function findingItem(finding) {
  const facts = { kind: finding.heading, line: refInWords(finding.ref), ruling: finding.ruling };
  const label = finding.ruling
    ? t("{kind} at {line}, dealt with by ruling {ruling}", facts)
    : t("{kind} at {line}", facts);
  const open = () => show({ mode: "table", branch: "main", at: refOfFinding(finding) });
  return menuItem(label, finding.message, open);
}

/** @param {Step} step */
function stepItem(step) {
  const signs = step.signs.map((kind) =>
    element(
      "span",
      { className: `sign ${kind}`, role: "img", "aria-label": SIGN_NAMES[kind] },
      SIGNS[kind],
    ),
  );
  const notes = [...step.reckoning];
  if (step.by_a_bot) notes.push(t("Made by a bot."));
  else if (step.acted_by) notes.push(t("Made by {official}.", { official: step.acted_by }));
  const open = () => show({ mode: "table", branch: view.branch, at: step.ref });
  const made = menuItem(
    [signs, step.is_step ? refLabel(step.ref) : null, step.words],
    notes.join(" "),
    open,
  );
  made.setAttribute("aria-current", String(step.ref === shown().stage.ref));
  return made;
}

/** @param {Step[]} steps */
function stepSearch(steps) {
  const results = element("div", { className: "steps" });
  const label = t("Describe a step, as “round 3, when Ben bought the mine”");
  const field = input(label, "words", { type: "search", required: true });
  const search = form(field, t("Find"), async (values) => {
    // Withdrawn steps, called "withdrawn:N", cannot be searched.
    const line = view.branch.includes(":") ? "main" : view.branch;
    /** @type {{ steps: string[] }} */
    const answer = await ask(publicPath("search", { ...values, line }));
    const found = steps.filter(({ ref }) => answer.steps.includes(ref));
    fill(results, found.length > 0 ? found.map(stepItem) : soft(t("No step fits those words.")));
    results.children[0].scrollIntoView({ block: "center" });
  });
  return [search, results];
}

/** @param {Step[]} steps */
function stepsSection(steps) {
  const rounds = [];
  for (const round of new Set(steps.map((step) => step.round))) {
    if (!round) continue;
    const items = steps.filter((step) => step.round === round).map(stepItem);
    rounds.push(
      folded(t("Round {round}", { round }), element("div", { className: "steps" }, items)),
    );
  }
  return [heading(t("Steps")), stepSearch(steps), rounds];
}

const hasHiddenCards = () => shown().outline.secret || view.seat !== NO_SEAT;

function fileStem() {
  const { file } = shown().outline;
  return file ? file.replace(/^.*[/\\]/, "").replace(".tlog", "") : gameId;
}

async function downloadRecord() {
  const question = t("The record shows this running game's hidden cards. Download it?");
  if (hasHiddenCards() && !confirm(question)) return;
  await download(officialsToken(), `${gamePath(gameId)}/record`, `${fileStem()}.tlog`);
}

function seatField() {
  /** @type {Option[]} */
  const options = [[NO_SEAT, t("The public table")]];
  for (const name of shown().outline.players)
    options.push([name, t("As {player} sees it", { player: name })]);
  options.push([EVERY_CARD, t("Every card")]);
  const menu = select("seat", options, view.seat);
  menu.onchange = () => showingErrors(() => show({ seat: menu.value, branch: "main", at: "end" }));
  return labelled(t("Show, while no player is looking"), menu);
}

function moreSection() {
  return [
    heading(t("More")),
    hasHiddenCards() ? seatField() : null,
    row(
      action(t("Download the record"), downloadRecord),
      element("a", { href: documentAddress("report"), target: "_blank" }, t("Report")),
      element("a", { href: documentAddress("replay"), target: "_blank" }, t("Replay")),
    ),
  ];
}
