// Odds and reviews, which take a while and say how far they are.

import { officialsToken, pieces, request } from "../client.js";
import { button, counted, element, folded, form, labelled, line, list, notice, row, select, soft } from "../dom.js";
import { action, back, bench, guarded, look, path, refBefore, sent, showPanel } from "./bench.js";
import { keepPending } from "./record.js";

// Gives the result, or null if the user has left meanwhile.
async function worked(title, route, body) {
  const stop = new AbortController();
  const bar = element("progress", { "aria-label": title });
  const found = element("div", {});
  showPanel(title, bar, back("Stop"), found);
  try {
    for await (const text of pieces(await request(officialsToken(), route, { body, signal: stop.signal }), "\n")) {
      const { progress, mark, result, error } = JSON.parse(text);
      if (!bar.isConnected) return null;
      if (error) throw new Error(error.detail);
      if (result) return result;
      if (progress) bar.value = progress.done / progress.of;
      if (mark) found.append(markCard(mark));
    }
    throw new Error("The server stopped before it was done.");
  } catch (error) {
    bench.redraw();
    throw error;
  } finally {
    stop.abort();
  }
}

const percent = (share) => `${Math.round(100 * share)}%`;
const assumptions = (sentences) => folded("What this assumes", list(sentences));

function oddsTable({ players, real, difference }) {
  const cell = (own) => element("td", { className: "number" },
    element("b", {}, percent(own.win)), ` ±${Math.ceil(100 * own.win_error)}`, element("br"), element("small", {}, `${own.mean_score.toFixed(1)} points`));
  const heads = ["Wins", "What if", real && "Really played"].filter(Boolean).map((text, n) => element("th", { className: n ? "number" : "" }, text));
  const rows = Object.entries(players).map(([name, own]) => element("tr", {}, element("th", {}, name), cell(own), real && cell(real.players[name])));
  const moved = Object.keys(difference ?? {}).filter((name) => difference[name].win.beyond_noise);
  return [
    element("table", {}, element("thead", {}, element("tr", {}, heads)), rows),
    real && line(`The difference in the chance of winning is ${moved.length ? `more than noise for ${moved.join(", ")}` : "within the noise"}.`),
  ];
}

// From the user's own moves: what was played on from them is only one way for the game to go.
export async function askForOdds(runs = 200, policy = "greedy") {
  const end = bench.tried.findIndex((step) => !step.own);
  const tried = bench.tried.slice(0, end < 0 ? undefined : Math.max(end, 1));
  const odds = await worked("Playing out…", path("whatif"), { line: bench.line, at: bench.at, tried: sent(tried), runs, policy });
  if (!odds) return;
  showPanel("The odds",
    soft(`After ${odds.moves.join("; ")}, bots played ${counted(odds.runs, "game")} to the end.`),
    oddsTable(odds),
    row(runs < 1000 && action("More runs", () => askForOdds(runs * 5, policy)),
      policy === "greedy" && action("With bots that plan (slow)", () => askForOdds(40, "planner")), back()),
    assumptions(odds.assumptions));
}

function markCard(mark) {
  const why = () => [
    line(element("b", {}, `${mark.step}: about ${mark.loss.toFixed(1)} points`), ` ± ${mark.margin.toFixed(1)}`),
    line(`Played: ${mark.played_words}`, mark.repeats.length > 0 && ` The same chance was missed at ${mark.repeats.join(", ")}.`),
    line(`Better: ${mark.better_words}`),
    list(mark.why),
  ];
  const follow = (texts) => {
    const tried = texts.map((text, n) => ({ text, by_a_bot: true, own: n === 0 }));
    const onward = texts.length <= mark.in_branch && action("To the round's end", () => follow([mark.better, ...mark.line.slice(0, mark.in_branch)]));
    const news = notice("review", why(), mark.line.length > 0 && folded("How bots go on", list(mark.line), onward));
    return look({ mode: "try", at: refBefore(mark.step), tried, news: [news] });
  };
  return notice("review", why(), action("Follow the better line", () => follow([mark.better])));
}

let lastReview = null;

function showReview(found) {
  showPanel(`Review of ${found.seat}`,
    soft(`${counted(found.weighed, "decision")} weighed, ${found.marks.length} costly.`),
    found.marks.map(markCard),
    Object.keys(found.skipped).length > 0 && folded("Not weighed", list(Object.entries(found.skipped).map(([step, why]) => `${step}: ${why}`))),
    assumptions(found.assumptions), back());
}

export async function askForReview() {
  await keepPending();
  const { players, steps } = bench.outline;
  const rounds = [...new Set(steps.map(({ round }) => `r${round}`))].map((ref) => [ref, `Round ${ref.slice(1)}`]);
  const fields = [labelled("Whose decisions", select("seat", players.map((name) => [name]))), labelled("In", select("round", [["", "The whole game"], ...rounds]))];
  const again = lastReview?.branch === bench.line && button(`The review of ${lastReview.seat} again`, () => showReview(lastReview));
  const review = async ({ seat, round }) => {
    const found = await worked("Weighing decisions…", path("review", {}, ""), { seat, line: bench.line, from: round, to: round });
    lastReview = found ?? lastReview;
    if (found) showReview(found);
  };
  showPanel("Review a player", form(fields, "Review", (values) => guarded(() => review(values))(), again, back()));
}
