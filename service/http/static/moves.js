// A seat's legal moves as a short chain of choices: what to do, with which card, and how.

import { $, button, element } from "./client.js";

const FEW = 4; // so many moves are quicker to take in whole

// The first place, from a given one, at which the moves' words are not all the same.
function parting(moves, from) {
  const [{ words }] = moves;
  while (from < words.length && moves.every((move) => move.words[from] === words[from])) from++;
  return from;
}

// Each choice has the words that it settles, and the moves that it leaves.
function choices(moves, from) {
  const at = parting(moves, from);
  // Where the words are a set of cards, the first is no heading for the rest.
  const isSet = moves.some(({ words }) => words.includes(words[at], at + 1));
  const groups = new Map();
  for (const move of moves) {
    const key = moves.length <= FEW || isSet ? move.text : move.words[at];
    groups.set(key, [...(groups.get(key) ?? []), move]);
  }
  return [...groups.values()].map((own) => {
    let end = parting(own, at);
    // A word such as "from" belongs with what follows it.
    if (end > at + 1 && own.every((move) => move.words.length > end)) end--;
    return { words: own[0].words.slice(from, end), end, moves: own };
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

  offer(texts, sentences) {
    // Another player's secret choice may arrive while this one is choosing.
    if (texts.join() !== this.#moves.map((move) => move.text).join()) this.#path = [];
    this.#moves = texts.map((text, n) => ({
      text,
      sentence: sentences[n],
      words: text.slice(text.lastIndexOf(": ") + 2).split(" "),
    }));
    this.#draw();
  }

  clear() {
    this.#path = [];
  }

  #draw() {
    const rows = [];
    const verbs = new Set(this.#moves.map((move) => move.words[0]));
    const onlyVerb = verbs.size === 1 && this.#moves.every((move) => move.words.length > 1);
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
