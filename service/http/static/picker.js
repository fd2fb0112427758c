// Legal moves as a few questions, answered with buttons or by tapping the board.

import { button, element, fill, row } from "./dom.js";

// A choice's key tells it from the others of its move: a hand may give red twice.
function withKeys(move) {
  const seen = [];
  const path = move.path.map((choice) => {
    const name = choice.spot || `${choice.question} ${choice.label}`;
    seen.push(name);
    return { ...choice, key: `${name} #${seen.filter((other) => other === name).length}` };
  });
  return { ...move, path };
}

const has = (move, key) => move.path.some((choice) => choice.key === key);

// The innermost first.
export function spotsAt(target) {
  const inner = target.closest("[data-spot]");
  return inner ? [inner.dataset.spot, ...spotsAt(inner.parentElement)] : [];
}

export class MovePicker {
  constructor(place, board, onChange) {
    this.place = place;
    this.board = board;
    this.onChange = onChange;
    this.moves = [];
    this.picked = [];
    this.chosen = null;
  }

  offer(moves) {
    // Another player's secret choice may arrive while this one is choosing.
    const texts = (own) => own.map(({ text }) => text).join();
    if (texts(moves) !== texts(this.moves)) this.picked = [];
    this.moves = moves.map(withKeys);
    this.draw();
  }

  clear() {
    this.picked = [];
    this.draw();
  }

  left() {
    return this.moves.filter((move) => this.picked.every(({ key }) => has(move, key)));
  }

  open(move) {
    return move.path.filter(({ key }) => !this.picked.some((choice) => choice.key === key));
  }

  // A tap that fits what is picked narrows it; any other begins afresh.
  tap(spots) {
    for (const picked of [this.picked, this.picked.slice(0, -1), []]) {
      const before = this.picked;
      this.picked = picked;
      const choices = this.left().flatMap((move) => this.open(move));
      const fitting = spots.map((spot) => choices.find((choice) => choice.spot === spot)).find(Boolean);
      if (fitting) return this.pick(fitting);
      this.picked = before;
    }
  }

  pick(choice) {
    this.picked = [...this.picked, choice];
    this.draw();
    for (const part of this.board.querySelectorAll(".picked")) part.scrollIntoView({ block: "nearest" });
    this.place.querySelector(".choices button")?.focus({ preventScroll: true });
  }

  // The answers to the first question on which the moves that are left differ.
  question(left) {
    const deciding = (move) => this.open(move).filter(({ key }) => left.length === 1 || !left.every((other) => has(other, key)));
    const question = left.map((move) => deciding(move)[0]).find(Boolean)?.question;
    const answers = new Map();
    for (const choice of left.flatMap(deciding)) {
      if (choice.question === question && !answers.has(choice.label)) answers.set(choice.label, choice);
    }
    return { question, answers: [...answers.values()] };
  }

  draw() {
    const left = this.left();
    this.chosen = left.length === 1 && (this.picked.length || this.moves.length === 1) ? left[0] : null;
    const { question, answers } = this.chosen ? { question: "", answers: [] } : this.question(left);
    const undo = this.picked.map((choice, n) => button(`${choice.label} ✕`, () => {
      this.picked = this.picked.slice(0, n);
      this.draw();
    }, "picked-choice"));
    const choices = answers.map((choice) =>
      element("button", { type: "button", onclick: () => this.pick(choice), "data-word": choice.label }, choice.label));
    const sum = this.chosen?.reckoning.join(" ");
    fill(this.place,
      undo.length > 0 && row(undo),
      answers.length > 0 && element("div", { className: "row choices" }, element("b", {}, question), choices),
      this.chosen && element("p", { className: "chosen", role: "status" }, sum && element("b", {}, sum), " ", element("span", { className: sum ? "soft" : "" }, this.chosen.words)));
    this.mark(this.chosen?.path ?? this.picked, this.chosen ? [] : left);
    this.onChange(this.chosen);
  }

  mark(picked, left) {
    const spots = (choices) => new Set(choices.map(({ spot }) => spot));
    const [taken, possible] = [spots(picked), spots(left.flatMap((move) => this.open(move)))];
    for (const part of this.board.querySelectorAll("[data-spot]")) {
      part.classList.toggle("picked", taken.has(part.dataset.spot));
      part.classList.toggle("possible", possible.has(part.dataset.spot));
    }
  }
}
