// Claims and rulings. A ruling is made only after what it would change has been shown.

import { ask, deliver, gamePath, officialsToken } from "../client.js";
import { button, capital, counted, element, fill, folded, form, input, labelled, line, list, notice, select, soft, tick } from "../dom.js";
import { action, back, bench, guarded, item, openPath, path, refBefore, reload, shownAt, showPanel } from "./bench.js";
import { chooseForm } from "./forms.js";
import { officialsName, rememberName } from "./hosted.js";
import { aboutBranch, claimLine, rulingLine } from "./overview.js";
import { REMEDIES } from "./remedies.js";
import { tryHere } from "./try.js";

export function drawRuling() {
  const { outline, stage } = bench;
  const step = outline.steps[stage.at - 1];
  const remedies = REMEDIES.filter(({ when }) => !when || when(outline));
  showPanel("",
    outline.claims.filter(({ open }) => open).map((claim) => notice("claim", claimLine(claim))),
    item("File a claim", "A player's protest, for a ruling to answer.", fileClaim),
    element("h2", {}, "Make a ruling"),
    step?.is_step && soft(`You are at ${step.ref}: ${step.words} Find another step under Game.`),
    remedies.map((remedy) => item(remedy.name, remedy.does, () => draft(remedy))));
}

function fileClaim() {
  const names = element("datalist", { id: "claimants" }, bench.outline.players.map((value) => element("option", { value })));
  const by = input("Who claims it", "by", { required: true, maxLength: 100 });
  by.lastChild.setAttribute("list", names.id);
  const fields = [by, names, input("What is claimed", "text", { required: true }), soft("While hands are hidden, the other players see only that there is a claim. They read it when the game ends.")];
  showPanel("File a claim", form(fields, "File the claim", async (values, say) => {
    await deliver(officialsToken, `${gamePath(bench.id)}/claims`, values, say);
    await reload();
  }, back()));
}

const isOfTotals = (ref) => /^result|\.score/.test(ref);

// A remedy for one kind of line offers only those, and starts at the one that is in dispute.
function targets(needs) {
  const { outline, stage } = bench;
  const waiting = outline.findings.filter(({ ruling }) => !ruling);
  const wrongSum = (ref) => waiting.some((found) => found.ref === ref && found.rule.endsWith("/payment"));
  const fits = needs.includes("totals") ? isOfTotals : needs.includes("due") ? wrongSum : () => true;
  const all = outline.steps.flatMap((step) => [
    ...(step.is_step ? [[step.ref, `${step.ref} ${step.text}`]] : []),
    ...step.declarations.map(({ ref, text }) => [ref, `Written down: ${text}`]),
  ]).filter(([ref]) => fits(ref));
  const here = waiting.filter((found) => shownAt(found) === stage.ref);
  const wanted = [...here.map(({ ref }) => ref), stage.ref, ...waiting.map(({ ref }) => ref)];
  const last = all[all.length - 1]?.[0];
  return select("target", all, wanted.find((own) => all.some(([ref]) => ref === own)) ?? last);
}

// The legal moves before the chosen step, or any line from a form.
function correction(target, reopen) {
  const moves = select("line", []);
  let stage = bench.stage;
  target.onchange = guarded(async () => {
    const own = bench.outline.steps.find(({ ref, declarations }) => ref === target.value || declarations.some((seen) => seen.ref === target.value));
    stage = await ask(path("position"), { body: { at: own.ref === target.value ? refBefore(own.ref) : own.ref } });
    fill(moves, stage.moves.map(({ text, words }) => element("option", { value: text }, words)));
  });
  if (target.value) target.onchange();
  const other = action("Something else…", () => chooseForm("What happened?", stage, ["move", "chance", "seen"], (filled) => {
    if (filled) moves.append(element("option", { value: filled.text, selected: true }, `${filled.title}, as filled in`));
    reopen();
  }));
  return [labelled("What really happened", moves), other];
}

function shares(chosen) {
  const finished = bench.outline.lines.filter(({ kind, finished: ended }) => kind === "branch" && ended);
  const share = (name, label, value) => input(`${label} Per cent:`, `share ${name}`, { type: "number", min: 0, max: 100, value });
  return [
    finished.map((branch) => share(branch.name, `${branch.name}. ${aboutBranch(branch)}`, branch.name === (chosen ?? finished[0].name) ? 100 : "")),
    finished.length > 0 ? share("main", "The game as it was played.", "") : line("No branch is played to the end yet."),
    action("Make a branch from this step", tryHere),
  ];
}

export function draft(remedy, branch = null) {
  const { players, claims, rulings } = bench.outline;
  const needs = remedy.needs ?? [];
  const open = claims.filter((claim) => claim.open);
  const target = needs.includes("target") && targets(needs);
  const reopen = () => showPanel(remedy.name, soft(remedy.does), made);
  const fields = [
    target && labelled(needs.includes("totals") ? "Which totals" : "Which step", target),
    needs.includes("line") && correction(target, reopen),
    needs.includes("player") && labelled("Which player", select("player", players.map((name, seat) => [`p${seat + 1}`, name]))),
    needs.includes("points") && input("How many points", "points", { type: "number", min: 1, required: true }),
    needs.includes("totals") && [
      soft("Give a player's right total only where it cannot be worked out from the record."),
      players.map((name, seat) => input(`Right total of ${name}`, `total p${seat + 1}`, { type: "number", step: 1 })),
    ],
    needs.includes("due") && input("£ that were due, if the record does not tell", "due", { type: "number", min: 0 }),
    needs.includes("shares") && shares(branch),
    needs.includes("ruling") && labelled("Which ruling", select("ruling", rulings.filter((r) => !r.overturned_by).map((r) => [`${r.number}`, rulingLine(r)]).reverse())),
    open.map(({ number, by, text }) => tick("checkbox", `claim ${number}`, number, open.length === 1 && !remedy.penalty, `It answers claim ${number}, by ${by}: ${text}`)),
    officialsName(),
    input("Reason, which players read once no hand is hidden", "reason", { required: true }),
  ];
  const made = form(fields, "See what it changes", (values) => {
    rememberName(values.by);
    const starting = (word) => Object.entries(values).filter(([name]) => name.startsWith(word));
    const weights = starting("share ").filter(([, percent]) => Number(percent)).map(([name, percent]) => `${percent}% ${name.slice(6)}`);
    if (needs.includes("shares") && !weights.length) throw new Error("Give a line its share, such as 100.");
    if (needs.includes("target") && !values.target) throw new Error("This game has no such line yet.");
    if (needs.includes("line") && !values.line) throw new Error("Say what really happened.");
    const answered = claims.length ? { claims: starting("claim ").map(([, number]) => Number(number)) } : {};
    const totals = starting("total ").filter(([, total]) => total !== "").map(([name, total]) => `${name.slice(6)} ${total}`);
    const ruling = remedy.write({ ...values, shares: weights.join(", "), totals: totals.join(", ") });
    return preview({ ruling, by: values.by, reason: values.reason, ...answered }, reopen);
  }, back());
  reopen();
}

function learnedParts({ draws, decisions, seats }) {
  const told = (items) => items.map(({ step, words }) => `${step} ${words}`);
  const known = [["Everyone", [...draws, ...decisions]], ...Object.entries(seats)].filter(([, items]) => items.length);
  return known.map(([who, items]) => folded(`${who} has since seen ${counted(items.length, "step")}`, list(told(items))));
}

async function preview(body, reopen, warning = "") {
  const seen = await ask(openPath("rulings/preview"), { body });
  const lines = (title, own) => own.length > 0 && folded(`${counted(own.length, "line")} ${title}`, list(own.map(({ ref, text }) => `${ref} ${text}`)));
  const side = (label, { verdict, result }) => line(element("b", {}, `${label}: `), `${capital(result)} (${verdict})`);
  const fields = [
    warning && notice("bad", warning),
    notice("ruling", element("b", {}, seen.words), ` ${seen.effect}`),
    seen.hands && notice("bad", seen.hands),
    side("Now", seen.without), side("Afterwards", seen.with),
    line(element("b", {}, "Places: "), seen.places),
    lines("taken out or corrected", seen.withdrawn), lines("put back", seen.restored),
    seen.learned && learnedParts(seen.learned),
    seen.answers.length > 0 && line(`It answers claim ${seen.answers.join(", ")}.`),
    seen.open_claims.length > 0 && line(`Claim ${seen.open_claims.join(", ")} stays open.`),
    seen.advice.map((sentence) => notice("", sentence)),
  ];
  showPanel("What this ruling would do", form(fields, "Confirm the ruling", async (_, say) => {
    try {
      await deliver(officialsToken, openPath("rulings"), { ...body, version: seen.version }, say);
    } catch (error) {
      if (error.problem?.code !== "stale") throw error;
      return preview(body, reopen, "The game has moved on, so nothing was ruled. This is what it would do now.");
    }
    await reload({ mode: "game", at: "end", news: [notice("good", element("b", {}, `Ruled: ${seen.words}`), ` ${capital(seen.with.result)}.`)] });
  }, button("Change it", reopen)));
}
