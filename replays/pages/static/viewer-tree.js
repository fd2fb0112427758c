// The record as a tree of positions, and the reader's cursor in it. Nothing here knows a rule.
// After address.js and graph.js, the viewer-*.js files are joined into one module: see viewer.py.

/** @typedef {number} Fragment An index into the data's `fragments`: HTML, escaped already. */

/**
 * @typedef {object} Mark
 * @property {"finding" | "ruling" | "claim" | "review"} kind
 * @property {string} ref
 * @property {string} label
 * @property {Fragment} card
 * @property {boolean} [minor] It would only crowd the timeline.
 */

/**
 * @typedef {object} Step
 * @property {string[]} refs Its own, and then those of the lines below it.
 * @property {number} round
 * @property {Mark[]} marks
 * @property {(number | null)[]} scores By player. Null where it is unknown.
 * @property {Fragment} board
 * @property {Fragment} caption
 * @property {Fragment} notes
 * @property {Fragment} detail
 */

/**
 * @typedef {object} LineData
 * @property {string} name
 * @property {"game" | "branch" | "withdrawn"} kind
 * @property {string | null} parent
 * @property {number} shared How many positions it shares with its parent.
 * @property {Fragment} title
 * @property {Fragment} result
 * @property {[last: number, rows: Fragment][]} rounds
 * @property {{ steps: number[], intro: Fragment, status: Fragment }[]} seats By view on offer.
 */

/**
 * @typedef {object} ChancesData
 * @property {string} means
 * @property {Record<string, number[] | undefined>} win By step, and then in per cent by player.
 * @property {(Omit<GraphSign, "at"> & { ref: string })[]} signs
 */

/**
 * @typedef {object} ViewerData
 * @property {{ line: string, graphs: ChancesData[], views: number[] } | null} chances `views` says
 *   which graph each view on offer has.
 * @property {string} opening The line of play that the page opens on.
 * @property {Graph["players"]} players
 * @property {LineData[]} lines The game first, and each parent before its branches.
 * @property {Step[]} steps
 * @property {(string | Fragment[])[]} fragments
 */

/**
 * @typedef {Omit<LineData, "parent"> & {
 *   parent: LineOfPlay | null,
 *   children: LineOfPlay[],
 *   end: Position | null,
 * }} LineOfPlay
 */

/**
 * @typedef {object} Position
 * @property {LineOfPlay} line
 * @property {number} index Among its line's own steps.
 * @property {Position | null} parent
 * @property {Position[]} children
 * @property {boolean} visited
 */

/** @typedef {{ line?: LineOfPlay, at?: number, seat?: number }} Destination */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byIdOfType(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new TypeError(`The page has no ${type.name} with the id ${id}.`);
}

/** @param {string} id */
const byId = (id) => byIdOfType(id, HTMLElement);

const seatMenu = byIdOfType("seat", HTMLSelectElement);

/**
 * iOS 15 has no findLastIndex.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => boolean} test
 */
const lastIndexWhere = (items, test) => items.map(test).lastIndexOf(true);

/** @type {ViewerData} */
const data = JSON.parse(byId("data").textContent);

/**
 * @param {Fragment} index
 * @returns {string}
 */
function html(index) {
  const fragment = data.fragments[index];
  return typeof fragment === "string" ? fragment : fragment.map(html).join("\n");
}

/**
 * Every position from the start of the game to the end of a line of play.
 * @param {LineOfPlay} line
 */
function pathOf(line) {
  const path = [];
  for (let position = line.end; position; position = position.parent) path.push(position);
  return path.reverse();
}

/** @type {Map<string, LineOfPlay>} By name, and by name in lower case. */
const linesByName = new Map();

/** @param {LineData} lineData */
function addLine(lineData) {
  const parent = linesByName.get(lineData.parent ?? "") ?? null;
  /** @type {LineOfPlay} */
  const line = { ...lineData, parent, children: [], end: null };
  if (parent) {
    parent.children.push(line);
    line.end = pathOf(parent)[line.shared - 1];
  }
  for (const index of line.seats[0].steps.keys()) {
    /** @type {Position} */
    const position = { line, index, parent: line.end, children: [], visited: false };
    line.end?.children.push(position);
    line.end = position;
  }
  linesByName.set(line.name.toLowerCase(), line);
  linesByName.set(line.name, line);
  return line;
}

const lines = data.lines.map(addLine);
const game = lines[0];

/** `at` is an index into `path`, and `seat` one into the seat menu. */
const cursor = { line: game, path: pathOf(game), at: 0, seat: 0, revealed: false };

/** @param {Position} position */
const stepOf = ({ line, index }) => data.steps[line.seats[cursor.seat].steps[index]];

/** @param {number} at */
const stepAt = (at) => stepOf(cursor.path[at]);

const lastIndex = () => cursor.path.length - 1;

/** @param {(at: number) => boolean} test */
const indexesWhere = (test) => [...cursor.path.keys()].filter(test);

/** @param {number} at */
function opensRound(at) {
  if (at <= 1) return at === 1;
  return stepAt(at).round !== stepAt(at - 1).round;
}

/** Where each numbered round begins. */
const roundStarts = () => indexesWhere((at) => opensRound(at) && stepAt(at).round > 0);

/** @typedef {Mark & { at: number }} LocatedMark */

/** The marks of withdrawn steps hang on the step above them too; the later one stands for both. */
function marksOfLine() {
  /** @type {Map<string, LocatedMark>} */
  const marks = new Map();
  for (const at of cursor.path.keys()) {
    for (const mark of stepAt(at).marks) marks.set(`${mark.ref} ${mark.card}`, { ...mark, at });
  }
  return [...marks.values()].sort((a, b) => a.at - b.at);
}

/** Where the cursor's line parts from the game itself. */
const lastIndexInGame = () => lastIndexWhere(cursor.path, (position) => position.line === game);

/**
 * The first positions of the other lines that go on from here.
 * @param {number} at
 */
function alternativesAt(at) {
  return cursor.path[at].children.filter((position) => position !== cursor.path[at + 1]);
}

/** How far the reader has been along this line. What lies beyond would spoil the game. */
function furthestSeen() {
  if (cursor.revealed) return lastIndex();
  return lastIndexWhere(cursor.path, (position) => position.visited);
}

/**
 * The lines in which a ref is looked for: this one, then the steps that rulings withdrew.
 * @param {LineOfPlay} line
 * @param {string} ref
 */
function linesToSearch(line, ref) {
  const withdrawn = lines.filter(({ kind }) => kind === "withdrawn");
  if (line.kind === "withdrawn") return [line, ...withdrawn, game];
  if (line.kind === "branch") {
    // A branch reaches only those withdrawn steps that lie above its fork.
    const liesAbove = pathOf(line).some((position) => stepOf(position).refs.includes(ref));
    if (!liesAbove) return [line];
  }
  return [line, ...withdrawn];
}

/**
 * @param {LineOfPlay} line
 * @param {string} ref
 * @returns {Destination | null}
 */
function findRef(line, ref) {
  if (ref === "end") return { line, at: pathOf(line).length - 1 };
  /** @param {Step} step */
  const isIt = (step) => step.refs[0] === ref;
  /** @param {Step} step */
  const holdsIt = (step) =>
    step.refs.includes(ref) || (`r${step.round}` === ref && step.refs[0] !== "start");

  const candidates = linesToSearch(line, ref);
  for (const test of [isIt, holdsIt]) {
    for (const candidate of candidates) {
      const at = pathOf(candidate).map(stepOf).findIndex(test);
      if (at >= 0) return { line: candidate, at };
    }
  }
  return null;
}

/** What follows the # in the address, such as "safer@r1.12&seat=p2". */
function addressOfCursor() {
  let address = stepAt(cursor.at).refs[0];
  if (cursor.line !== game) address = `${cursor.line.name}@${address}`;
  if (cursor.seat > 0) address += `&seat=${seatMenu.value}`;
  return address;
}

/**
 * Null if the record has no such line, step or seat.
 * @param {string} address
 * @returns {Destination | null}
 */
function readAddress(address) {
  const parameters = new URLSearchParams(address);
  const [lineAndRef = ""] = parameters.keys();
  const [ref, name = "main"] = lineAndRef.toLowerCase().split("@").reverse();
  const line = linesByName.get(name);
  const seatName = parameters.get("seat");
  const seats = [...seatMenu.options].map((option) => option.value);
  const seat = seatName === null ? 0 : seats.indexOf(seatName);
  if (!line || seat < 0) return null;
  const found = findRef(line, /^\d/.test(ref) ? `r${ref}` : ref);
  return found ? { ...found, seat } : null;
}
