// The odds after the moves that are tried. They narrow while bots play more games.

import { bold, element, fill, folded, list, paragraph, row, soft } from "../dom.js";
import { labelled, select } from "../fields.js";
import { figure, inContext, plural, t } from "../translation.js";
import { percent, signed } from "../words.js";
import { ALL_BOTS, QUICK_BOTS } from "./bots.js";
import { action, backButton, showingErrors, showPanel, untilPanelCloses } from "./controls.js";
import { runJob } from "./jobs.js";
import { asSent, isPlayersPage, NO_SEAT, redraw, seatPath, shown, view } from "./view.js";

/** @import { Chances, JobUpdate, Odds, Option, Shift } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Bots } from "./bots.js" */

const MANY_RUNS = 5000;
// The slowest would hold a worker for minutes, and a hall has hundreds of players.
const OFFERED_BOTS = ALL_BOTS.filter(({ policy }) => !isPlayersPage || policy !== "search");

/**
 * Always two lines high, so that no row moves when its figures come.
 * @param {Child} value
 * @param {string} note
 */
const cell = (value, note) =>
  element("td", { className: "number" }, value, element("small", {}, note));

const waitingCell = () => cell("…", "\u00a0");

/** @param {number} share */
const marginOf = (share) => `±${Math.ceil(100 * share)}`;

/** @param {Chances | undefined} chances */
function chancesCell(chances) {
  if (!chances) return waitingCell();
  const { win, win_error: error, mean_score: score } = chances;
  return cell(
    [bold(percent(win)), ` ${marginOf(error)}`],
    t(inContext("narrow column", "{points:.1f} points"), { points: score }),
  );
}

/** @param {Shift | undefined} shift */
function changeCell(shift) {
  if (!shift) return waitingCell();
  const change = signed(100 * shift.change);
  if (!shift.beyond_noise)
    return cell(
      element("span", { className: "soft" }, change),
      t(inContext("narrow column", "noise")),
    );
  // Rounded up, the margin could reach the change that it is smaller than.
  const margin = Math.floor(1000 * (shift.error ?? 1)) / 10;
  return cell(bold(change), `±${figure(margin, ".1f")}`);
}

/** @param {Odds | null} odds Null before the first figures. */
function oddsTable(odds) {
  const { outline, stage } = shown();
  const hasTried = view.tried.length > 0;
  const compares = odds ? odds.real !== null : hasTried && stage.fork !== "end";
  const titles = [hasTried ? t(inContext("narrow column", "What if")) : t("From here")];
  if (compares)
    titles.push(
      t(inContext("narrow column", "As played")),
      t(inContext("narrow column", "Change")),
    );
  const head = titles.map((title) => element("th", { className: "number" }, title));
  const rows = outline.players.map((name) => {
    const made = element("tr", {}, element("th", {}, name), chancesCell(odds?.players[name]));
    if (compares) {
      made.append(chancesCell(odds?.real?.players[name]), changeCell(odds?.difference?.[name].win));
    }
    return made;
  });
  return [
    element(
      "thead",
      {},
      element("tr", {}, element("th", {}, t(inContext("narrow column", "Wins"))), head),
    ),
    rows,
  ];
}

/**
 * @param {Odds} odds
 * @param {string} name
 * @param {boolean} isFinal
 */
function differenceInWords({ difference }, name, isFinal) {
  if (!difference) return null;
  const { win, mean_score: score } = difference[name];
  if (win.beyond_noise) {
    if (win.change > 0) {
      return isFinal ? t("That is better, by more than noise.") : t("So far that looks better.");
    }
    return isFinal ? t("That is worse, by more than noise.") : t("So far that looks worse.");
  }
  if (!isFinal) return t("The difference is still within noise.");
  if (!score.beyond_noise) return t("The difference is within noise, so neither is shown better.");
  const points = Math.abs(score.change);
  if (score.change > 0)
    return t("That is within noise, but it gains {points:.1f} points.", { points });
  return t("That is within noise, but it costs {points:.1f} points.", { points });
}

/**
 * About the player whose move is tried, or else the favourite.
 * @param {Odds} odds
 * @param {boolean} isFinal
 */
function answerInWords(odds, isFinal) {
  const { players, real } = odds;
  const [favourite] = Object.keys(players).sort((a, b) => players[b].win - players[a].win);
  const name = view.tried.find((step) => step.player)?.player ?? favourite;
  const facts = { player: name, share: percent(players[name].win) };
  const figures = real
    ? t("{player} wins {share} this way, and {real} after the real move.", {
        ...facts,
        real: percent(real.players[name].win),
      })
    : t("{player} wins {share} of the games from here.", facts);
  return [paragraph(bold(figures)), paragraph(differenceInWords(odds, name, isFinal))];
}

function whatIsPlayedOut() {
  const { tried } = view;
  if (tried.length === 0) return null;
  if (tried.length === 1) {
    return soft(
      t("What if: {move}", { move: tried[0].words }),
      " ",
      t("Bots take over after the real move too, and may miss what was really played next."),
    );
  }
  return soft(
    plural("After the {count} step that you tried.", "After all {count} steps that you tried.", {
      count: tried.length,
    }),
    " ",
    t("In the game as played, bots take over after the first step that differs."),
  );
}

function whoseCards() {
  if (!shown().outline.hidden_hands || view.seat !== NO_SEAT || shown().outline.secret) return null;
  return soft(
    t(
      "These odds use every recorded hand. A review's mark uses only what its player knew, so it can differ a lot.",
    ),
  );
}

/** @param {Bots} chosen */
function botsField(chosen) {
  /** @type {Option[]} */
  const options = OFFERED_BOTS.map(({ policy, name }) => [policy, name]);
  const menu = select("policy", options, chosen.policy);
  menu.onchange = () => showingErrors(() => askForOdds(OFFERED_BOTS[menu.selectedIndex]));
  return [labelled(t("Played to the end by"), menu), soft(chosen.note)];
}

/** @param {number} [runs] By default as many as the server finds right for these bots. */
export async function askForOdds(bots = QUICK_BOTS, runs = undefined) {
  const answer = element("div", { className: "answer" }, soft(t("Bots are playing it out…")));
  const table = element("table", {}, oddsTable(null));
  const bar = element("progress", { "aria-label": t("Games played") });
  const played = element("small", {}, "\u00a0");
  const assumptions = element("div");
  const more = action(t("Play more games"), () => askForOdds(bots, MANY_RUNS));
  more.disabled = true;
  answer.setAttribute("aria-live", "polite");
  answer.setAttribute("aria-busy", "true");
  showPanel(
    "",
    element(
      "div",
      { className: "odds" },
      answer,
      table,
      element("div", { className: "so-far" }, bar, played),
      whatIsPlayedOut(),
      whoseCards(),
      row(backButton(), bots === QUICK_BOTS && !runs ? more : null),
      botsField(bots),
      folded(t("What this assumes"), assumptions),
    ),
  );

  /** @param {JobUpdate<Odds>} update */
  function draw({ progress, so_far: soFar, result }) {
    if (progress) bar.value = progress.done / progress.of;
    const odds = result ?? soFar;
    if (!odds) return;
    fill(answer, answerInWords(odds, Boolean(result)));
    fill(table, oddsTable(odds));
    fill(assumptions, list(odds.assumptions));
    const count = odds.runs;
    fill(
      played,
      result
        ? plural("{count:,} game played", "{count:,} games played", { count })
        : plural("{count:,} game so far", "{count:,} games so far", { count }),
    );
    if (!result) return;
    bar.value = 1;
    more.disabled = false;
    answer.removeAttribute("aria-busy");
  }

  const { branch: line, at, tried } = view;
  const body = { line, at, tried: asSent(tried), runs, policy: bots.policy };
  try {
    await runJob(seatPath("whatif"), body, untilPanelCloses(), draw);
  } catch (error) {
    redraw();
    throw error;
  }
}
