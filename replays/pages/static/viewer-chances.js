// The winning chances of one line of play, as far as the reader has come.

const drawChancesGraph = stepGraph(byId("chances-graph"), (at) =>
  jumpFromGraph({ line: graphedLine, at }),
);
const graphedLine = linesByName.get(data.chances?.line ?? "") ?? game;
const graphedPath = pathOf(graphedLine);
const hasReview = document.getElementById("review") !== null;
let listedSigns = "";

/** @param {GraphSign} sign */
function signItem({ at, seat, text, label }) {
  const attributes = { class: "move", "data-line": graphedLine.name, "data-from": at - 1 };
  const parts = `<b class="pin tl-p${seat}"></b><span class="ref"></span><span class="words"></span>`;
  const button = element("button", attributes, parts);
  for (const [index, part] of [text, stepOf(graphedPath[at]).refs[0], label].entries()) {
    button.children[index].textContent = part;
  }
  const item = element("li");
  item.append(button);
  return item;
}

/** @param {GraphSign[]} signs */
function listSigns(signs) {
  // Drawing them again would take the focus from the one that was pressed.
  const key = JSON.stringify(signs);
  if (key !== listedSigns) byId("signs").replaceChildren(...signs.map(signItem));
  listedSigns = key;
}

function drawChances() {
  const view = data.chances?.views[cursor.seat] ?? 0;
  const graph = data.chances?.graphs[view];
  if (hasReview) byId("review").hidden = view !== 0;
  const hasGraph = graph !== undefined && Object.keys(graph.win).length > 0;
  const last = graphedPath.length - 1;
  const reached = cursor.revealed ? last : lastIndexWhere(graphedPath, ({ visited }) => visited);
  byId("chances-graph").hidden = !hasGraph;
  byId("chances-unrevealed").hidden = !hasGraph || reached === last;
  if (!hasGraph) {
    byId("chances-mean").textContent = t("There is no graph: too few positions can be played out.");
    listSigns([]);
    return;
  }

  const steps = graphedPath.map(stepOf).map(({ refs: [ref], round }, at) => {
    const win = at <= reached ? graph.win[ref] : undefined;
    return { ref, round, values: win?.map((perCent) => perCent / 100) ?? null };
  });
  const signs = graph.signs
    .map((sign) => ({ ...sign, at: steps.findIndex(({ ref }) => ref === sign.ref) }))
    .filter(({ at }) => at >= 0 && at <= reached);
  // Off this line, the graph stays where the reader left it.
  const current = lastIndexWhere(
    graphedPath,
    (own, at) => at <= cursor.at && own === cursor.path[at],
  );
  drawChancesGraph({ kind: "chances", players: data.players, steps, current, signs });
  const aside = current < cursor.at ? [t("The line that you are on has no graph of its own.")] : [];
  byId("chances-mean").textContent = [graph.means, ...aside].join(" ");
  listSigns(signs);
}
