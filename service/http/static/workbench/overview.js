// The game at a glance: verdict, disputes, steps, scores and branches.

import { ask, download, gamePath, officialsToken } from "../client.js";
import { capital, counted, drawn, element, fill, folded, form, input, labelled, line, list, notice, row, select, soft } from "../dom.js";
import { askForReview } from "./analysis.js";
import { action, answerNotice, back, bench, guarded, item, look, openPath, path, shownAt, showPanel } from "./bench.js";
import { keepPending } from "./record.js";

const SIGNS = { finding: "!", ruling: "§", claim: "?" };
const heading = (text) => element("h2", {}, text);
const show = (at, name = bench.line) => look({ mode: "table", line: name, at });

export const claimLine = ({ number, by, text, open, answered_by: rulings }) =>
  `Claim ${number}, by ${by}: ${text} (${open ? "open" : `answered by ruling ${rulings.join(", ")}`})`;

export const rulingLine = ({ number, words, effect, by, reason, overturned_by: overturned }) =>
  `Ruling ${number}: ${words}${effect ? ` ${effect}` : ""} (${by}: ${reason})${overturned ? ` Overturned by ruling ${overturned}.` : ""}`;

export function drawOverview() {
  const { outline } = bench;
  const tone = { legal: "good", ruled: "good", illegal: "bad", altered: "bad" }[outline.verdict] ?? "";
  const findings = outline.findings.map(({ heading: kind, ref, step, message, ruling }) =>
    item(`${kind} at ${ref}${ruling ? `, dealt with by ruling ${ruling}` : ""}`, message, () => show(shownAt({ ref, step }), "main")));
  showPanel("",
    bench.news,
    notice(tone, element("b", {}, `${capital(outline.verdict)}. `), outline.meaning),
    outline.disputed.slice(0, 3).map(answerNotice),
    outline.disputed.length > 3 && folded(counted(outline.disputed.length - 3, "more answer"), outline.disputed.slice(3).map(answerNotice)),
    outline.remarks.map((remark) => notice("", remark)),
    findings.slice(0, 3), findings.length > 3 && folded(counted(findings.length - 3, "more finding"), findings.slice(3)),
    list([...outline.claims.map(claimLine), ...outline.rulings.map(rulingLine)]),
    outline.unchecked.length > 0 && folded("Not checked", list(outline.unchecked)),
    steps(), drawn(outline.result), drawn(outline.rounds), branches(), more());
}

function stepItem(step) {
  const signs = step.signs.map((kind) => element("span", { className: `sign ${kind}`, role: "img", "aria-label": kind }, SIGNS[kind]));
  const note = [...step.reckoning, step.acted_by && `Made by ${step.acted_by}.`].filter(Boolean).join(" ");
  const made = item([signs, element("span", { className: "ref" }, `${step.ref} `), step.words], note, () => show(step.ref));
  made.setAttribute("aria-current", `${step.ref === bench.stage.ref}`);
  return made;
}

function steps() {
  const all = bench.outline.steps;
  const found = element("div", { className: "steps" });
  const words = input("Describe a step, as “round 3, when Ben bought the mine”", "words", { type: "search", required: true });
  const search = form(words, "Find", async (values) => {
    const name = bench.line.includes(":") ? "main" : bench.line;
    const refs = (await ask(openPath("search", { ...values, line: name }))).steps;
    fill(found, refs.length ? all.filter(({ ref }) => refs.includes(ref)).map(stepItem) : soft("No step fits those words."));
    found.firstElementChild.scrollIntoView({ block: "center" });
  });
  const rounds = [...new Set(all.map(({ round }) => round))].filter(Boolean).map((number) =>
    folded(`Round ${number}`, element("div", { className: "steps" }, all.filter(({ round }) => round === number).map(stepItem))));
  return [heading("Steps"), search, found, rounds];
}

export const aboutBranch = ({ parent, fork, totals, finished, by_bots: bots }) =>
  `From ${parent === "main" ? "" : `${parent}, `}${fork}. ${finished ? "It ends" : "Unfinished, at"} ${totals}.${bots ? ` ${counted(bots, "move")} by a bot.` : ""}`;

function branches() {
  const others = bench.outline.lines.filter(({ kind }) => kind !== "game");
  const changes = ({ name, finished }) => row(
    !finished && action("Play it on", () => look({ mode: "try", line: name, at: "end" })),
    action("Rename", () => rename(name)), action("Delete", () => remove(name)));
  return others.length > 0 && [heading("Other lines"), others.map((other) => [
    item(capital(other.title), other.kind === "branch" && aboutBranch(other), () => show(other.fork, other.name)),
    other.kind === "branch" && (other.assigned ? soft("A ruling assigns it, so it cannot change.") : changes(other)),
  ])];
}

export const branchPath = (name) => path(`branches/${encodeURIComponent(name)}`);
export const branchName = (typed) => typed.trim().replace(/\s+/g, "-");

function rename(old) {
  showPanel(`Rename ${old}`, form(input("New name", "name", { value: old, required: true }), "Rename", async ({ name }) => {
    await ask(branchPath(old), { method: "PATCH", body: { name: branchName(name) } });
    await look({ line: "main", at: "end", news: [notice("good", `The branch is now called ${branchName(name)}.`)] });
  }, back()));
}

function remove(name) {
  showPanel(`Delete ${name}?`, form(line("The game itself stays as it is."), "Delete the branch", async () => {
    await ask(branchPath(name), { method: "DELETE" });
    await look({ line: "main", at: "end", news: [notice("good", `The branch ${name} is deleted.`)] });
  }, back()));
}

function more() {
  const { secret, players } = bench.outline;
  const page = `/games/${encodeURIComponent(bench.id)}`;
  const link = (label, href) => element("a", { href, target: "_blank" }, label);
  const save = async () => {
    if ((secret || bench.seat) && !confirm("The record shows this running game's hidden cards. Download it?")) return;
    await keepPending();
    await download(officialsToken(), `${gamePath(bench.id)}/record`, `${bench.id}.tlog`);
  };
  const views = select("seat", [["", "The public table"], ...players.map((name) => [name, `As ${name} sees it`]), ["*", "Every card"]], bench.seat);
  views.onchange = guarded(() => look({ seat: views.value, line: "main", at: "end" }));
  return [
    heading("More"),
    (secret || bench.seat) && labelled("Show, while no player is looking", views),
    row(action("Review a player", askForReview), action("Download the record", save), link("Report", `${page}/report`), link("Replay", `${page}/replay`)),
  ];
}
