// A seat's legal moves as a short chain of choices: what to do, with which card, and how.

import { $, button, element } from "./client.js";

const FEW = 4; // so many moves are quicker to take in whole
const SELF_EVIDENT = new Set(["slot", "card", "cards", "building", "choice", "colour", "space"]);

/**
 * @typedef {string | number | boolean | string[]} Field
 * @typedef {{ text: string, verb: string, fields: Record<string, Field> }} Details
 * @typedef {{ text: string, sentence: string, parts: string[][] }} Move
 *   A part is the words for the verb, or for one field.
 * @typedef {{ words: string[], end: number, moves: Move[] }} Choice
 */

/**
 * The price of every card in a state, by its id.
 * @param {unknown} value
 * @returns {[string, string][]}
 */
function pricesIn(value) {
  if (!value || typeof value !== "object") return [];
  if ("id" in value && "price" in value) return value.price ? [[`${value.id}`, `£${value.price}`]] : [];
  return Object.values(value).flatMap(pricesIn);
}

/**
 * The real cards print no names, so each comes with its price, as on the board.
 * @param {Details} move
 * @param {Map<string, string>} prices
 */
function partsOf({ verb, fields }, prices) {
  const parts = Object.entries(fields).map(([name, value], n) => {
    if (value === true) return [name];
    const words = [value].flat().map((item) => [item, prices.get(`${item}`) ?? []].flat().join(" "));
    if (name === "gap") return n ? ["from", ...words] : words;
    return SELF_EVIDENT.has(name) ? words : [name, ...words];
  });
  return [[verb], ...parts];
}

/**
 * The first part, from a given one, in which the moves are not all the same.
 * @param {Move[]} moves
 * @param {number} from
 */
function parting(moves, from) {
  const [{ parts }] = moves;
  let at = from;
  while (at < parts.length && moves.every((move) => `${move.parts[at]}` === `${parts[at]}`)) at++;
  return at;
}

/**
 * Each choice has the words that it settles, and the moves that it leaves.
 * @param {Move[]} moves
 * @param {number} from
 * @returns {Choice[]}
 */
function choices(moves, from) {
  const at = parting(moves, from);
  /** @type {Map<string, Move[]>} */
  const groups = new Map();
  for (const move of moves) {
    const key = moves.length <= FEW ? move.text : `${move.parts[at]}`;
    groups.set(key, [...(groups.get(key) ?? []), move]);
  }
  return [...groups.values()].map((own) => {
    const end = parting(own, at);
    return { words: own[0].parts.slice(from, end).flat(), end, moves: own };
  });
}

// The stylesheet may give a word a mark, such as a card's colour.
const marked = (words) => words.flatMap((word) => {
  const span = element("span", {}, word);
  span.dataset.word = word;
  return [span, " "];
});

export class MovePicker {
  #moves = [];
  #path = []; // the choice made in each row
  chosen = null;

  /** @param {{ details: Details[], words: string[], state: object }} view */
  offer({ details, words, state }) {
    const prices = new Map(pricesIn(state));
    const moves = details.map((move, n) => ({ text: move.text, sentence: words[n], parts: partsOf(move, prices) }));
    // Another player's secret choice may arrive while this one is choosing.
    if (`${moves.map(({ text }) => text)}` !== `${this.#moves.map(({ text }) => text)}`) this.#path = [];
    this.#moves = moves;
    this.#draw();
  }

  clear() {
    this.#path = [];
  }

  #draw() {
    const rows = [];
    const verbs = new Set(this.#moves.map((move) => move.parts[0][0]));
    const onlyVerb = verbs.size === 1 && this.#moves.every((move) => move.parts.length > 1);
    let left = { moves: this.#moves, end: onlyVerb ? 1 : 0 };
    while (left?.moves.length > (rows.length ? 1 : 0)) {
      const offered = choices(left.moves, left.end);
      left = offered[this.#path[rows.length]];
      rows.push(this.#row(offered, rows.length, left?.moves.length > 1));
    }
    this.chosen = left?.moves[0] ?? null;
    const prompt = onlyVerb ? `Your move: choose what to ${[...verbs][0]}.` : "Your move.";
    $("moves").replaceChildren(...rows);
    $("decide").hidden = !this.#moves.length;
    $("chosen").textContent = this.chosen?.sentence ?? prompt;
    $("confirm").disabled = !this.chosen;
    for (const pressed of $("moves").querySelectorAll(".settled [aria-pressed=true]")) {
      pressed.parentNode.scrollLeft = pressed.offsetLeft - 60;
    }
  }

  #row(offered, depth, settled) {
    const buttons = offered.map(({ words, moves }, n) => {
      const label = words.length ? marked(words) : ["just that"];
      const choice = button([...label, moves.length > 1 && element("small", {}, "…")], () => {
        this.#path = [...this.#path.slice(0, depth), n];
        this.#draw();
        $("moves").children[depth].children[n].focus({ preventScroll: true });
      });
      choice.setAttribute("aria-pressed", this.#path[depth] === n);
      return choice;
    });
    return element("div", { className: settled ? "settled" : "" }, buttons);
  }
}
