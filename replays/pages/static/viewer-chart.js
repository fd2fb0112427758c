// The scores over the game, as far as the reader has come.

/** @typedef {Step["scores"]} Scores */

const drawScoreGraph = stepGraph(byId("chart"), (at) => jumpFromGraph({ at }));
let drawnTotals = "";

/** @param {Scores[]} history */
function drawTotals(history) {
  const reached = history.length - 1;
  const rows = cursor.line.rounds.filter(([last]) => last <= reached).map(([, row]) => html(row));
  const cells = history[reached].map((score) => `<td class="number"><b>${score ?? "?"}</b></td>`);
  const label = reached === lastIndex() ? t("In all") : t("So far");
  rows.push(`<tr><th scope="row">${label}</th>${cells.join("")}</tr>`);
  const totals = rows.join("");
  // Drawing it again would close a reckoning that the reader has opened.
  if (totals !== drawnTotals) byId("totals").innerHTML = totals;
  drawnTotals = totals;
}

function drawScores() {
  const reached = furthestSeen();
  const history = cursor.path.slice(0, reached + 1).map((position) => stepOf(position).scores);
  const steps = cursor.path
    .map(stepOf)
    .map(({ refs, round }, at) => ({ ref: refs[0], round, values: history[at] ?? null }));
  drawScoreGraph({ kind: "scores", players: data.players, steps, current: cursor.at });
  drawTotals(history);
}
