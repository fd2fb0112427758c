// A seat's legal moves, grouped by their verb and then by their first argument.

import { $, button, element } from "./client.js";

const FEW = 8; // so many moves are quicker to take in as one list

function grouped(moves, keyOf) {
  const groups = new Map();
  for (const move of moves) groups.set(keyOf(move), [...(groups.get(keyOf(move)) ?? []), move]);
  return [...groups];
}

// The stylesheet may give a word a mark, such as a card's colour.
const marked = (words) => words.map((word) => {
  const span = element("span", {}, `${word} `);
  span.dataset.word = word;
  return span;
});

export class MovePicker {
  #moves = [];
  #verb = null;
  chosen = null;

  offer(texts, sentences) {
    this.#moves = texts.map((text, n) => ({
      text,
      sentence: sentences[n],
      words: text.slice(text.lastIndexOf(": ") + 2).split(" "),
    }));
    // Another player's secret choice may arrive while this one is choosing.
    this.chosen = this.#moves.find((move) => move.text === this.chosen?.text) ?? null;
    if (!this.chosen) this.#verb = null;
    this.#draw();
  }

  #draw() {
    const verbs = grouped(this.#moves, (move) => move.words[0]);
    const tabbed = verbs.length > 1 && this.#moves.length > FEW;
    const [verb, ofVerb] = verbs.find(([name]) => name === this.#verb) ?? verbs[0] ?? [];
    $("verbs").replaceChildren(...(tabbed ? verbs.map(([name, own]) => this.#tab(name, own, verb)) : []));
    const rows = tabbed || verbs.length === 1 ? this.#rows(ofVerb) : [this.#row([], this.#moves, 0)];
    $("moves").replaceChildren(...rows);
    $("decide").hidden = !this.#moves.length;
    this.#mark();
  }

  #tab(name, own, open) {
    const tab = button([name, element("small", {}, ` ${own.length}`)], () => {
      this.#verb = name;
      this.chosen = own.length === 1 ? own[0] : null;
      this.#draw();
      $("verbs").querySelector("[aria-pressed=true]").focus();
    });
    tab.setAttribute("aria-pressed", name === open);
    return tab;
  }

  #rows(moves) {
    const groups = grouped(moves, (move) => move.words[1]);
    // Where the words are a set of cards, the first is no heading for the rest.
    const isSet = moves.some(({ words }) => words.includes(words[1], 2));
    if (moves.length <= FEW || groups.length === moves.length || isSet) {
      return [this.#row([], moves, moves.some((move) => move.words.length === 1) ? 0 : 1)];
    }
    return groups.map(([, own]) => {
      // The words that all of a row have in common stand once, before it.
      const first = own[0].words;
      const differs = first.findIndex((word, n) => own.some((move) => move.words[n] !== word));
      const shared = Math.min(differs < 0 ? 2 : differs, 3, ...own.map((move) => move.words.length - 1));
      return this.#row(first.slice(1, shared), own, Math.max(shared, 1));
    });
  }

  #row(heading, moves, skipped) {
    const choices = moves.map((move) => {
      const choice = button(marked(move.words.slice(skipped)), () => {
        this.chosen = move;
        this.#mark();
      });
      return Object.assign(choice, { value: move.text, ariaLabel: move.sentence });
    });
    const label = heading.length > 0 && element("b", {}, marked(heading));
    return element("div", { className: "row" }, label || null, element("div", {}, choices));
  }

  #mark() {
    for (const choice of $("moves").querySelectorAll("button")) {
      choice.setAttribute("aria-pressed", choice.value === this.chosen?.text);
    }
    $("chosen").textContent = this.chosen?.sentence ?? "Your move. Choose, then confirm.";
    $("confirm").disabled = !this.chosen;
  }
}
