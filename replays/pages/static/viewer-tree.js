// The record as a tree of positions, and the reader's place in it. Nothing here knows a rule.

/** @type {(id: string) => any} The page decides which kind of element an id is. */
const byId = (id) => document.getElementById(id);
/** @type {(selector: string) => any[]} */
const all = (selector) => [...document.querySelectorAll(selector)];
/** @type {(event: Event) => any} */
const targetOf = (event) => event.target;
const lastIndex = (items, test) => items.map(test).lastIndexOf(true);
const data = JSON.parse(byId("data").textContent);

function html(number) {
  const fragment = data.fragments[number];
  return typeof fragment === "string" ? fragment : fragment.map(html).join("\n");
}

function pathTo(node) {
  const path = [];
  for (; node; node = node.parent) path.push(node);
  return path.reverse();
}

const lines = new Map();
for (const line of data.lines) {
  line.parent = lines.get(line.parent);
  line.children = [];
  line.parent?.children.push(line);
  line.fork = line.tip = line.parent && pathTo(line.parent.tip)[line.shared - 1];
  line.seats[0].steps.forEach((_, nth) => {
    const node = { line, nth, parent: line.tip, children: [] };
    line.tip?.children.push(node);
    line.tip = node;
  });
  lines.set(line.name.toLowerCase(), line).set(line.name, line);
}
const game = data.lines[0];

const reader = { line: game, path: pathTo(game.tip), at: 0, seat: 0, revealed: false };

const stepOf = (node) => data.steps[node.line.seats[reader.seat].steps[node.nth]];
const stepAt = (at) => stepOf(reader.path[at]);
const lastPlace = () => reader.path.length - 1;
const opensRound = (at) => at === 1 || (at > 1 && stepAt(at).round !== stepAt(at - 1).round);
const placesWhere = (test) => [...reader.path.keys()].filter(test);

// The marks of withdrawn steps hang on the step above them too: here the later one stands for both.
function marksOfLine() {
  const marks = reader.path.flatMap((node, at) => stepOf(node).marks.map((mark) => ({ ...mark, at })));
  const once = new Map(marks.map((mark) => [`${mark.ref} ${mark.card}`, mark]));
  return [...once.values()].sort((a, b) => a.at - b.at);
}

// Where the reader's line parts from the game itself.
const lastOfGame = () => lastIndex(reader.path, (node) => node.line === game);

// The other lines that go on from a position.
const offersAt = (at) =>
  reader.path[at].children.filter((node) => node !== reader.path[at + 1]);

// How far the reader has been along this line: what lies beyond would spoil the game.
const frontier = () =>
  reader.revealed ? lastPlace() : lastIndex(reader.path, (node) => node.visited === true);

// A reference is looked for in one line, then among the steps that rulings withdrew from the game.
function find(line, ref) {
  const withdrawn = data.lines.filter(({ kind }) => kind === "withdrawn");
  const tests = [
    (step) => step.refs[0] === ref,
    (step) => step.refs.includes(ref) || (`r${step.round}` === ref && step.refs[0] !== "start"),
  ];
  if (ref === "end") return { line, at: pathTo(line.tip).length - 1 };
  for (const test of tests) {
    for (const other of [line, ...withdrawn, ...(line.kind === "withdrawn" ? [game] : [])]) {
      const path = pathTo(other.tip);
      const at = path.findIndex((node) => test(stepOf(node)));
      // A branch reaches only those withdrawn steps that lie above its fork.
      const above = () => pathTo(line.tip).some((node) => stepOf(node).refs.includes(ref));
      if (at >= 0 && (other === line || line.kind !== "branch" || above())) return { line: other, at };
    }
  }
  return null;
}

function address() {
  const line = reader.line === game ? "" : `${reader.line.name}@`;
  const seat = reader.seat ? `&seat=${byId("seat").value}` : "";
  return `#${line}${stepAt(reader.at).refs[0]}${seat}`;
}

// Gives the place and seat that an address names, or null if the record has none such.
function readAddress(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  const [moment = ""] = parts.keys();
  const [ref, name = "main"] = moment.split("@").reverse();
  const line = lines.get(name.toLowerCase());
  const seats = [...byId("seat").options].map((option) => option.value);
  const seat = parts.has("seat") ? seats.indexOf(parts.get("seat")) : 0;
  const place = line && seat >= 0 && find(line, ref.toLowerCase().replace(/^(?=\d)/, "r"));
  return place ? { ...place, seat } : null;
}
