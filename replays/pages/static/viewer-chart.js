// The scores over the game, as far as the reader has come.

/** @typedef {Step["scores"]} Scores */
/** @typedef {{ low: number, high: number, unit: number, y: (score: number) => number }} Scale */

const PLOT = { left: 32, right: 330, top: 12, bottom: 168 };
const LETTER_SPACING = 20;

const chart = byIdOfType("chart", SVGSVGElement);
let drawnTotals = "";

/** @param {number} at */
const chartX = (at) => PLOT.left + ((PLOT.right - PLOT.left) * at) / lastIndex();

/**
 * @param {Scores[]} history
 * @returns {Scale}
 */
function scaleFor(history) {
  const scores = history.flat().filter((score) => score !== null);
  const least = Math.min(0, ...scores);
  const most = Math.max(5, ...scores);
  const span = most - least;
  const unit = [2, 5, 10, 20, 50].find((size) => span / size <= 5) ?? Math.ceil(span / 5);
  const low = Math.floor(least / unit) * unit;
  const high = Math.ceil(most / unit) * unit;
  /** @param {number} score */
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low);
  return { low, high, unit, y };
}

/** @param {Scale} scale */
function chartGrid({ low, high, unit, y }) {
  const parts = [];
  for (let score = low; score <= high; score += unit) {
    parts.push(
      `<path class="grid" d="M${PLOT.left} ${y(score)}H${PLOT.right}"/>`,
      `<text x="${PLOT.left - 17}" y="${y(score)}">${score}</text>`,
    );
  }
  for (const at of roundStarts()) {
    const x = chartX(at - 1);
    parts.push(
      `<path class="grid" d="M${x} ${PLOT.top}V${PLOT.bottom + 16}"/>`,
      `<text x="${x + 14}" y="${PLOT.bottom + 11}">R${stepAt(at).round}</text>`,
    );
  }
  parts.push(`<path class="cursor" d="M${chartX(cursor.at)} ${PLOT.top}V${PLOT.bottom}"/>`);
  return parts.join("");
}

/**
 * One player's scores, with a gap wherever they are unknown.
 * @param {Scores[]} history
 * @param {number} seat
 * @param {Scale} scale
 */
function scoreCurve(history, seat, scale) {
  let path = "";
  let isPenDown = false;
  for (const [at, scores] of history.entries()) {
    const score = scores[seat];
    if (score !== null) {
      const x = chartX(at).toFixed(1);
      const y = scale.y(score).toFixed(1);
      path += isPenDown ? `H${x}V${y}` : `M${x} ${y}`;
    }
    isPenDown = score !== null;
  }
  return `<path class="score tl-p${seat}" d="${path}"/>`;
}

/**
 * Each curve ends in its player's letter, moved aside where two would cover each other.
 * @param {Scores[]} history
 * @param {Scale} scale
 */
function scoreCurves(history, scale) {
  const latest = history[history.length - 1];
  const leaderFirst = [...latest.keys()].sort((a, b) => (latest[b] ?? 0) - (latest[a] ?? 0));
  const x = chartX(history.length - 1) + 14;
  let y = -Infinity;
  const parts = [];
  for (const [rank, seat] of leaderFirst.entries()) {
    parts.push(scoreCurve(history, seat, scale));
    const score = latest[seat];
    if (score === null) continue;
    const lowest = PLOT.bottom - LETTER_SPACING * (leaderFirst.length - 1 - rank);
    y = Math.min(Math.max(scale.y(score), y + LETTER_SPACING), lowest);
    const letter = `<circle r="10"/><text>${data.letters[seat]}</text>`;
    parts.push(`<g class="tl-p${seat}" transform="translate(${x} ${y})">${letter}</g>`);
  }
  return parts.join("");
}

/** @param {Scores[]} history */
function drawTotals(history) {
  const reached = history.length - 1;
  const rows = cursor.line.rounds.filter(([last]) => last <= reached).map(([, row]) => html(row));
  const cells = history[reached].map((score) => `<td class="number"><b>${score ?? "?"}</b></td>`);
  const label = reached === lastIndex() ? "In all" : "So far";
  rows.push(`<tr><th scope="row">${label}</th>${cells.join("")}</tr>`);
  const totals = rows.join("");
  // Drawing it again would close a reckoning that the reader has opened.
  if (totals !== drawnTotals) byId("totals").innerHTML = totals;
  drawnTotals = totals;
}

function drawScores() {
  const seen = cursor.path.slice(0, furthestSeen() + 1);
  const history = seen.map((position) => stepOf(position).scores);
  const scale = scaleFor(history);
  chart.innerHTML = chartGrid(scale) + scoreCurves(history, scale);
  drawTotals(history);
}

/** @param {MouseEvent} click */
function indexOnChart(click) {
  const box = chart.getBoundingClientRect();
  const x = ((click.clientX - box.left) / box.width) * chart.viewBox.baseVal.width;
  return Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * lastIndex());
}
