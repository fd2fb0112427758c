// A curve for each player over the steps of a game. The one-file replay and the workbench share it.

import { figure, t } from "./translation.js";

/**
 * @typedef {object} GraphStep
 * @property {string} ref
 * @property {number} round 0 outside the numbered rounds.
 * @property {(number | null)[] | null} values By seat. Null leaves a gap.
 */

/**
 * @typedef {object} GraphSign
 * @property {number} at An index into the steps.
 * @property {number | null} seat Whose curve it points at.
 * @property {string} text One or two characters.
 * @property {string} label
 */

/**
 * @typedef {object} Graph
 * @property {"chances" | "scores"} kind Chances are from 0 to 1.
 * @property {{ name: string, letter: string }[]} players
 * @property {GraphStep[]} steps
 * @property {number} [current] An index into the steps.
 * @property {GraphSign[]} [signs]
 */

/**
 * @typedef {object} Plot
 * @property {number} width
 * @property {number} top
 * @property {number} bottom
 * @property {number[]} ticks
 * @property {(at: number) => number} x
 * @property {(value: number) => number} y
 */

const PLOT_MARGIN = { left: 44, right: 24, top: 10, bottom: 20 };
const FEWEST_PIXELS_A_TICK = 22;
const BADGE = 20; // The size of a player's letter, and of a sign.
const FINGER = 14;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Graph} graph
 * @param {number | null} value
 */
function figureText({ kind }, value) {
  if (value === null) return "?";
  return kind === "chances" ? figure(Math.round(100 * value) / 100, ".0%") : figure(value);
}

/** @param {Graph} graph */
function ticksOf({ kind, steps }) {
  if (kind === "chances") return [0, 0.25, 0.5, 0.75, 1];
  const scores = steps.flatMap(({ values }) => values ?? []).map((score) => score ?? 0);
  const least = Math.min(0, ...scores);
  const most = Math.max(5, ...scores);
  const span = most - least;
  const unit = [2, 5, 10, 20, 50].find((size) => span / size <= 5) ?? Math.ceil(span / 5);
  const ticks = [];
  for (let tick = Math.floor(least / unit) * unit; tick < most + unit; tick += unit) {
    ticks.push(tick);
  }
  return ticks;
}

/**
 * @param {Graph} graph
 * @param {number} width
 * @param {number} height
 * @returns {Plot}
 */
function plotFor(graph, width, height) {
  const ticks = ticksOf(graph);
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const top = PLOT_MARGIN.top + (graph.signs?.length ? BADGE : 0);
  const bottom = height - PLOT_MARGIN.bottom;
  const isCramped = (bottom - top) / (ticks.length - 1) < FEWEST_PIXELS_A_TICK;
  const across = width - PLOT_MARGIN.left - PLOT_MARGIN.right;
  return {
    width,
    top,
    bottom,
    ticks: isCramped ? [low, high] : ticks,
    x: (at) => PLOT_MARGIN.left + (across * at) / Math.max(graph.steps.length - 1, 1),
    y: (value) => bottom - ((bottom - top) * (value - low)) / (high - low),
  };
}

/**
 * @param {Graph} graph
 * @param {Plot} plot
 */
function gridShapes(graph, { width, top, bottom, ticks, x, y }) {
  const shapes = ticks.flatMap((tick) => [
    shape("path", { class: "grid", d: `M${x(0)} ${y(tick)}H${width - PLOT_MARGIN.right}` }),
    shape("text", { class: "tick", x: x(0) - 4, y: y(tick) }, figureText(graph, tick)),
  ]);
  let labelledTo = 0;
  for (const [at, { round }] of graph.steps.entries()) {
    if (at === 0 || round === 0 || (at > 1 && round === graph.steps[at - 1].round)) continue;
    const left = x(at - 1);
    shapes.push(shape("path", { class: "grid", d: `M${left} ${top}V${bottom + 16}` }));
    if (left < labelledTo) continue;
    shapes.push(shape("text", { x: left + 12, y: bottom + 11 }, t("R{round}", { round })));
    labelledTo = left + BADGE;
  }
  return shapes;
}

/**
 * A score holds until it changes, so it is drawn as stairs. A lone figure is drawn as a dot.
 * @param {Graph} graph
 * @param {Plot} plot
 * @param {number} seat
 */
function curveShape({ kind, steps }, plot, seat) {
  let path = "";
  let isPenDown = false;
  for (const [at, { values }] of steps.entries()) {
    const value = values?.[seat] ?? null;
    if (value !== null) {
      const [x, y] = [plot.x(at).toFixed(1), plot.y(value).toFixed(1)];
      if (!isPenDown) path += `M${x} ${y}m-1 0h2`;
      else path += kind === "scores" ? `H${x}V${y}` : `L${x} ${y}`;
    }
    isPenDown = value !== null;
  }
  return shape("path", { class: `curve tl-p${seat}`, d: path });
}

/**
 * Moves places apart, as little as it can, until badges on them do not cover each other.
 * @param {number[]} places In rising order.
 * @param {number} least
 * @param {number} most
 */
function spreadOut(places, least, most, size = BADGE) {
  const gap = Math.min(size, (most - least) / Math.max(places.length - 1, 1));
  let previous = least - gap;
  return places.map((place, index) => {
    previous = Math.min(Math.max(place, previous + gap), most - gap * (places.length - 1 - index));
    return previous;
  });
}

/** @param {Graph} graph */
const lastKnownStep = ({ steps }) => steps.map(({ values }) => values !== null).lastIndexOf(true);

/**
 * @param {Graph} graph
 * @param {number} seat
 * @param {number} x
 * @param {number} y
 */
function letterShape({ players }, seat, x, y) {
  return shape(
    "g",
    { class: `letter tl-p${seat}`, transform: `translate(${x} ${y})` },
    shape("circle", { r: BADGE / 2 - 0.5 }),
    shape("text", {}, players[seat].letter),
  );
}

/**
 * Curves that cross are hard to follow back from their ends. So a curve has its letter once more,
 * in the middle of its longest stretch well away from the others.
 * @param {Graph} graph
 * @param {Plot} plot
 */
function lettersOnTheWay(graph, plot) {
  const heights = graph.steps.map(({ values }) => values?.map((value) => plot.y(value ?? 0)));
  return graph.players.flatMap((_, seat) => {
    let [longest, length, middle] = [0, 0, 0];
    for (const [at, ys] of heights.entries()) {
      const isClear = ys?.every((y, other) => other === seat || Math.abs(y - ys[seat]) > BADGE);
      length = isClear ? length + 1 : 0;
      if (length > longest) [longest, middle] = [length, at - Math.floor(length / 2)];
    }
    const hasRoom = plot.x(longest) - plot.x(0) > BADGE / 2;
    const isNearItsEnd = plot.x(lastKnownStep(graph)) - plot.x(middle) < 2 * BADGE;
    const y = heights[middle]?.[seat];
    if (!hasRoom || isNearItsEnd || y === undefined) return [];
    return [letterShape(graph, seat, plot.x(middle), y)];
  });
}

/**
 * Each curve ends in its player's letter.
 * @param {Graph} graph
 * @param {Plot} plot
 */
function letterShapes(graph, plot) {
  const at = lastKnownStep(graph);
  const ends = (graph.steps[at]?.values ?? [])
    .flatMap((value, seat) => (value === null ? [] : [{ seat, y: plot.y(value) }]))
    .sort((a, b) => a.y - b.y);
  if (BADGE * (ends.length - 1) > plot.bottom - plot.top) return []; // The legend has them too.
  const heights = ends.map(({ y }) => y);
  return spreadOut(heights, plot.top, plot.bottom).map((y, rank) =>
    letterShape(graph, ends[rank].seat, plot.x(at) + 13, y),
  );
}

/**
 * The signs stand in a row above the curves, each with a thread down to its place.
 * @param {Graph} graph
 * @param {Plot} plot
 */
function placedSigns({ signs = [] }, plot) {
  const inOrder = [...signs].sort((a, b) => a.at - b.at);
  const wanted = inOrder.map(({ at }) => plot.x(at));
  const places = spreadOut(wanted, BADGE / 2, plot.width - BADGE / 2);
  return inOrder.map((sign, index) => ({ ...sign, x: places[index] }));
}

/**
 * @param {Graph} graph
 * @param {Plot} plot
 */
function signShapes(graph, plot) {
  return placedSigns(graph, plot).map(({ at, seat, text, label, x }) => {
    const value = seat === null ? null : (graph.steps[at].values?.[seat] ?? null);
    const [toX, toY] = [plot.x(at), value === null ? plot.bottom : plot.y(value)];
    const side = BADGE - 2;
    return shape(
      "g",
      { class: seat === null ? "pin" : `pin tl-p${seat}` },
      shape("title", {}, label),
      shape("path", { d: `M${x} ${side}L${toX} ${plot.top}V${toY}` }),
      shape("circle", { cx: toX, cy: toY, r: value === null ? 0 : 3.5 }),
      shape("rect", { x: x - side / 2, y: 1, width: side, height: side, rx: 4 }),
      shape("text", { x, y: 1 + side / 2 }, text),
    );
  });
}

/**
 * The figures at the current step, or without one the last that are known.
 * @param {Graph} graph
 */
function shownFigures(graph) {
  const step = graph.steps[graph.current ?? -1] ?? graph.steps[lastKnownStep(graph)];
  return graph.players.map((_, seat) => figureText(graph, step?.values?.[seat] ?? null));
}

/** @param {Graph} graph */
function legendItems(graph) {
  const figures = shownFigures(graph);
  return graph.players.map(({ name, letter }, seat) => {
    const item = document.createElement("li");
    item.className = `tl-p${seat}`;
    item.innerHTML = '<b class="tl-token" aria-hidden="true"></b><bdi></bdi><b></b>';
    for (const [index, text] of [letter, name, figures[seat]].entries()) {
      item.children[index].textContent = text;
    }
    const sample = shape("path", { class: `curve tl-p${seat}`, d: "M0 2H24" });
    item.prepend(shape("svg", { viewBox: "0 0 24 4", "aria-hidden": "true" }, sample));
    return item;
  });
}

/**
 * The step that a tap means: that of a sign under the finger, or else the nearest.
 * @param {Graph} graph
 * @param {Plot} plot
 * @param {number} x
 * @param {number} y
 */
function stepUnder(graph, plot, x, y) {
  const distances = placedSigns(graph, plot).map((sign) => {
    const value = graph.steps[sign.at].values?.[sign.seat ?? -1] ?? null;
    const toDot = value === null ? FINGER : Math.hypot(x - plot.x(sign.at), y - plot.y(value));
    return { at: sign.at, distance: y < plot.top ? Math.abs(x - sign.x) : toDot };
  });
  const [nearest] = distances.sort((a, b) => a.distance - b.distance);
  if (nearest && nearest.distance < FINGER) return nearest.at;
  return Math.round((x - plot.x(0)) / (plot.x(1) - plot.x(0)));
}

/**
 * Undefined for a key that means nothing to the graph.
 * @param {Graph} graph
 * @param {string} key
 * @returns {number | undefined}
 */
function stepForKey({ steps, current = -1, signs = [] }, key) {
  const signed = signs.map(({ at }) => at);
  return {
    ArrowLeft: current - 1,
    ArrowRight: current + 1,
    Home: 0,
    End: steps.length - 1,
    PageUp: Math.max(0, ...signed.filter((at) => at < current)),
    PageDown: Math.min(steps.length - 1, ...signed.filter((at) => at > current)),
  }[key];
}

/**
 * Fills `host` with a graph, and returns the function that draws it.
 * @param {HTMLElement} host
 * @param {(at: number) => void} onPick Called with the step that a tap or key asks for.
 * @returns {(graph: Graph) => void}
 */
export function stepGraph(host, onPick) {
  const picture = shape("svg", { role: "slider", tabindex: 0, "aria-valuemin": 0 });
  const legend = document.createElement("ul");
  host.classList.add("graph");
  host.replaceChildren(picture, legend);
  /** @type {Graph} */
  let graph = { kind: "chances", players: [], steps: [] };
  let plot = plotFor(graph, 0, 0);

  function draw() {
    legend.replaceChildren(...legendItems(graph));
    // A unit is a pixel, so that a phone's text is not shrunk. With a larger font, it is more.
    const zoom = Math.max(1, Number.parseFloat(getComputedStyle(host).fontSize) / 16 || 1);
    const { width, height } = picture.getBoundingClientRect();
    plot = plotFor(graph, (width || 320) / zoom, (height || 200) / zoom);
    const { kind, players, steps, current = -1 } = graph;
    const figures = shownFigures(graph).map((text, seat) => `${players[seat].name} ${text}`);
    const attributes = {
      viewBox: `0 0 ${plot.width} ${plot.bottom + PLOT_MARGIN.bottom}`,
      "aria-label": kind === "chances" ? t("Winning chances by step") : t("Scores by step"),
      "aria-valuemax": steps.length - 1,
      "aria-valuenow": Math.max(current, 0),
      "aria-valuetext": [steps[current]?.ref ?? [], figures].flat().join(", "),
    };
    for (const [name, value] of Object.entries(attributes)) picture.setAttribute(name, `${value}`);
    const cursorPath = steps[current] ? `M${plot.x(current)} ${plot.top}V${plot.bottom}` : "";
    picture.replaceChildren(
      ...gridShapes(graph, plot),
      shape("path", { class: "cursor", d: cursorPath }),
      ...players.map((_, seat) => curveShape(graph, plot, seat)),
      ...signShapes(graph, plot),
      ...(kind === "chances" ? lettersOnTheWay(graph, plot) : []),
      ...letterShapes(graph, plot),
    );
  }

  /** @param {number} at */
  function pick(at) {
    if (graph.steps.length > 0) onPick(Math.max(0, Math.min(at, graph.steps.length - 1)));
  }

  picture.addEventListener("click", ({ clientX, clientY }) => {
    const box = picture.getBoundingClientRect();
    const scale = plot.width / box.width;
    pick(stepUnder(graph, plot, (clientX - box.left) * scale, (clientY - box.top) * scale));
  });
  picture.addEventListener("keydown", (event) => {
    const at = stepForKey(graph, event.key);
    if (at === undefined || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    pick(at);
  });
  // A new legend may change the host's height, which an observer may not do at once.
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(host);
  return (next) => {
    graph = next;
    draw();
  };
}
