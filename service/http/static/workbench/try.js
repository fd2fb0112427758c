// Trying another move, playing on from it, and keeping the line as a branch.

import { ask } from "../client.js";
import { $, counted, drawn, fill, folded, form, input, list, notice, row, soft, tick } from "../dom.js";
import { askForOdds } from "./analysis.js";
import { action, back, bench, item, look, path, picker, refAt, refBefore, sent, showPanel } from "./bench.js";
import { branchName, branchPath } from "./overview.js";
import { REMEDIES } from "./remedies.js";
import { draft } from "./rule.js";

const own = (text) => ({ text, by_a_bot: false, own: true });
const atTheEnd = () => bench.stage.at === bench.outline.steps.length;
const extending = () => atTheEnd() && bench.outline.lines.some(({ name, kind }) => name === bench.line && kind === "branch");

// In the place of the step that is shown; at the end of an unfinished branch, after it.
export function tryHere() {
  const { stage, outline } = bench;
  const goingOn = (extending() && !stage.finished) || !outline.steps[stage.at - 1]?.is_step;
  return look({ mode: "try", tried: [], at: refAt(goingOn ? stage.at : stage.at - 1) });
}

async function playOn(onward, policy = null, changes = {}) {
  showPanel("Playing on…", soft("Bots can take some seconds."));
  try {
    await look(changes, { onward, policy });
  } catch (error) {
    bench.redraw();
    throw error;
  }
}

export async function offerLegalMoves(ref) {
  const { alternatives } = await ask(path("alternatives", { step: ref }));
  const ending = ({ result, carried }) => (result
    ? `The original moves then end ${result}.`
    : `${carried.steps} of the ${carried.of} later steps still fit${carried.stopped ? `, up to ${carried.stopped.step}` : ""}.`);
  showPanel(`Legal moves in place of ${ref}`,
    alternatives.map((move) => item(move.words, ending(move), () => playOn("carry", null, { mode: "try", at: refBefore(ref), tried: [own(move.text)] }))),
    !alternatives.length && soft("Nobody had a legal move here."), back());
}

function carriedNotice({ steps, of, stopped, dropped, by_bots: bots }) {
  return notice(stopped ? "" : "ruling",
    of > 0 && `${steps} of ${counted(of, "later step")} carried. `,
    dropped.length > 0 && `${dropped.length} no longer possible. `,
    bots > 0 && `${counted(bots, "move")} by a bot. `,
    stopped && `It stops at ${stopped.step}. ${stopped.reason}`);
}

// The user's last move, or else all that was played on from it.
function undo() {
  const { tried } = bench;
  const last = tried.map((step) => step.own).lastIndexOf(true);
  return look({ tried: tried.slice(0, last === tried.length - 1 ? last : last + 1) });
}

export function drawTry() {
  const { stage, outline, tried } = bench;
  if (outline.secret) {
    return fill($("caption"), soft("Moves are tried once the game is over. To make a branch for a ruling now, show every card under Game."));
  }
  const original = outline.steps[stage.at];
  const said = ({ text, by_a_bot: bot }) => (bot ? `${text} (a bot)` : text);
  if (stage.carried) $("notices").append(carriedNotice(stage.carried));
  if (tried.length && stage.finished) $("notices").append(drawn(stage.result, "notice good"));
  if (tried.length) $("notices").append(folded(`${counted(tried.length, "step")} tried`, list(tried.map(said))));
  const tools = [
    !stage.finished && !stage.moves.length && action("Deal as in the game", () => playOn("luck")),
    (tried.length > 0 || extending()) && !stage.finished && action("Play on…", choosePlayOn),
    tried.length > 0 && [action("Undo", undo), action("Odds", () => askForOdds()), action("Keep…", keepBranch, "primary")],
  ];
  bench.onChoice = (move) => {
    const where = tried.length ? `What if: ${stage.ref} ${stage.words}` : original && `In place of ${original.ref}: ${original.words}`;
    fill($("caption"), !picker.picked.length && where && soft(where));
    const confirm = move && action("Try it", () => look({ tried: [...tried, own(move.text)] }), "primary");
    fill($("tools"), row(!picker.picked.length && tools, confirm));
  };
  picker.offer(stage.moves);
}

function choosePlayOn() {
  showPanel("Play on",
    item("By the original moves", "Each player's later moves, until one no longer fits.", () => playOn("carry")),
    item("By the original moves, to the end", "What is no longer possible is dropped, and a bot fills in.", () => playOn("adapt", "planner")),
    item("By bots that plan", "With the same deals and markets.", () => playOn("bots", "planner")),
    item("By quick bots", "With the same deals and markets.", () => playOn("bots", "greedy")),
    back());
}

async function keepBranch() {
  const { stage, tried } = bench;
  const kept = (name) => {
    const offer = stage.finished && action("Assign its result", async () => {
      await look({ mode: "rule", line: "main", at: "end" });
      draft(REMEDIES.find(({ needs }) => needs?.includes("shares")), name);
    });
    return look({ mode: "table", line: name, at: "end", tried: [], news: [notice("good", row(`Kept as ${name}.`, offer))] });
  };
  if (extending()) {
    await ask(branchPath(bench.line), { method: "PATCH", body: { lines: sent(tried) } });
    return kept(bench.line);
  }
  const taken = bench.outline.lines.some(({ kind }) => kind === "branch");
  const fields = [input("Its name", "name", { required: true, maxLength: 60 }), taken && tick("checkbox", "replace", "yes", false, "Replace a branch that has this name")];
  showPanel("Keep as a branch", form(fields, "Keep the branch", async (values) => {
    const name = branchName(values.name);
    await ask(path("branches"), { body: { name, parent: stage.parent, before: stage.fork, lines: sent(tried), replace: "replace" in values } });
    await kept(name);
  }, back()));
}
