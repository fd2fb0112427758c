
// The scores over the game, as far as the reader has come.

const PLOT = { left: 32, right: 330, top: 12, bottom: 168 };
const chartX = (at) => PLOT.left + ((PLOT.right - PLOT.left) * at) / lastPlace();

let drawnTotals = "";

function drawChart() {
  const known = reader.path.slice(0, frontier() + 1).map((node) => stepOf(node).scores);
  const all = known.flat().filter((score) => score !== null);
  const span = Math.max(5, ...all) - Math.min(0, ...all);
  const unit = [2, 5, 10, 20, 50].find((size) => span / size <= 5) ?? Math.ceil(span / 5);
  const low = Math.floor(Math.min(0, ...all) / unit) * unit;
  const high = Math.ceil(Math.max(5, ...all) / unit) * unit;
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low);

  const parts = [];
  for (let score = low; score <= high; score += unit) {
    parts.push(`<path class="grid" d="M${PLOT.left} ${y(score)}H${PLOT.right}"/>
      <text x="${PLOT.left - 17}" y="${y(score)}">${score}</text>`);
  }
  for (const at of placesWhere(opensRound).filter((at) => stepAt(at).round)) {
    parts.push(`<path class="grid" d="M${chartX(at - 1)} ${PLOT.top}V${PLOT.bottom + 16}"/>
      <text x="${chartX(at - 1) + 14}" y="${PLOT.bottom + 11}">R${stepAt(at).round}</text>`);
  }
  parts.push(`<path class="cursor" d="M${chartX(reader.at)} ${PLOT.top}V${PLOT.bottom}"/>`);

  // Each line ends in its player's letter, moved aside where two would cover each other.
  const latest = known[known.length - 1];
  const seats = [...latest.keys()].sort((a, b) => latest[b] - latest[a]);
  let above = -Infinity;
  seats.forEach((seat, rank) => {
    const pen = known.map((scores, at) => {
      if (scores[seat] === null) return "";
      const [across, up] = [chartX(at).toFixed(1), y(scores[seat]).toFixed(1)];
      return (known[at - 1]?.[seat] ?? null) === null ? `M${across} ${up}` : `H${across}V${up}`;
    });
    parts.push(`<path class="score tl-p${seat}" d="${pen.join("")}"/>`);
    if (latest[seat] === null) return;
    const lowest = PLOT.bottom - 20 * (seats.length - 1 - rank);
    above = Math.min(Math.max(y(latest[seat]), above + 20), lowest);
    parts.push(`<g class="tl-p${seat}" transform="translate(${chartX(known.length - 1) + 14} ${above})">
      <circle r="10"/><text>${data.letters[seat]}</text></g>`);
  });
  byId("chart").innerHTML = parts.join("");

  const rounds = reader.line.rounds.filter(([last]) => last < known.length).map(([, rows]) => html(rows));
  const cells = latest.map((score) => `<td class="number"><b>${score ?? "?"}</b></td>`).join("");
  const table = `${rounds.join("")}<tr><th scope="row">${known.length > lastPlace() ? "In all" : "So far"}</th>${cells}</tr>`;
  if (table !== drawnTotals) byId("totals").innerHTML = table; // so that an open reckoning stays open
  drawnTotals = table;
}

function placeOnChart(event) {
  const box = byId("chart").getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * byId("chart").viewBox.baseVal.width;
  return Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * lastPlace());
}
