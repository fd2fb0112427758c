// Legal moves as a few questions, answered with buttons or by tapping the board.

import { bold, button, element, fill, row } from "./dom.js";

/** @import { Choice, Move } from "./api.js" */

/** @typedef {Choice & { key: string }} KeyedChoice */
/** @typedef {Omit<Move, "path"> & { path: KeyedChoice[] }} KeyedMove */

/**
 * A choice's key tells it from the others of its move: a hand may give red twice.
 * @param {Move} move
 * @returns {KeyedMove}
 */
function withKeys(move) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const path = move.path.map((choice) => {
    const name = choice.spot || `${choice.question} ${choice.label}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...choice, key: `${name} #${count}` };
  });
  return { ...move, path };
}

/**
 * @param {KeyedChoice[]} choices
 * @param {KeyedChoice} wanted
 */
const includes = (choices, wanted) => choices.some((choice) => choice.key === wanted.key);

/**
 * @param {KeyedMove} move
 * @param {KeyedChoice[]} picked
 */
const openChoices = (move, picked) => move.path.filter((choice) => !includes(picked, choice));

/**
 * @param {KeyedMove[]} moves
 * @param {KeyedChoice[]} picked
 */
function movesThatFit(moves, picked) {
  return moves.filter((move) => picked.every((choice) => includes(move.path, choice)));
}

/**
 * The answers to the first question on which the moves differ.
 * @param {KeyedMove[]} moves
 * @param {KeyedChoice[]} picked
 */
function nextAnswers(moves, picked) {
  let deciding = moves.flatMap((move) => openChoices(move, picked));
  if (moves.length > 1) {
    deciding = deciding.filter((choice) => !moves.every((move) => includes(move.path, choice)));
  }
  /** @type {Map<string, KeyedChoice>} */
  const byLabel = new Map();
  for (const choice of deciding) {
    if (choice.question === deciding[0].question && !byLabel.has(choice.label)) {
      byLabel.set(choice.label, choice);
    }
  }
  return [...byLabel.values()];
}

/** @param {Pick<Move, "reckoning" | "words">} move */
export function chosenMove({ reckoning, words }) {
  const summary = element("p", { className: "chosen", role: "status" });
  if (reckoning.length > 0) {
    fill(summary, bold(reckoning.join(" ")), " ", element("span", { className: "soft" }, words));
  } else {
    fill(summary, words);
  }
  return summary;
}

/**
 * The parts of the board that a tap has hit, the innermost first.
 * @param {EventTarget | null} target
 * @returns {string[]}
 */
export function spotsAt(target) {
  const part = target instanceof Element ? target.closest("[data-spot]") : null;
  if (!part) return [];
  return [part.getAttribute("data-spot") ?? "", ...spotsAt(part.parentElement)];
}

/**
 * @param {HTMLElement} board
 * @param {string[]} picked
 * @param {string[]} possible
 */
export function markSpots(board, picked, possible) {
  for (const part of board.querySelectorAll("[data-spot]")) {
    const spot = part.getAttribute("data-spot") ?? "";
    part.classList.toggle("picked", picked.includes(spot));
    part.classList.toggle("possible", possible.includes(spot));
  }
}

/** It takes the one move that is left, so it must never write down a real table. */
export class MovePicker {
  /**
   * @param {HTMLElement} holder Where the questions are asked.
   * @param {HTMLElement} board
   */
  constructor(holder, board) {
    this.holder = holder;
    this.board = board;
    /** @type {KeyedMove[]} */
    this.moves = [];
    /** @type {KeyedChoice[]} */
    this.picked = [];
    /** @type {(chosen: Move | null) => void} */
    this.onChange = () => {};
    this.offers = 0;
  }

  get isPicking() {
    return this.picked.length > 0;
  }

  /** The one move that is left, or null. */
  get chosen() {
    const left = movesThatFit(this.moves, this.picked);
    return left.length === 1 ? left[0] : null;
  }

  /**
   * @param {Move[]} moves
   * @param {(chosen: Move | null) => void} [onChange] Called at once, and after each answer.
   */
  offer(moves, onChange = () => {}) {
    // Another player's secret choice may arrive while this one is choosing.
    const unchanged =
      moves.length === this.moves.length &&
      moves.every((move, index) => move.text === this.moves[index].text);
    if (!unchanged) this.offers += 1;
    this.moves = moves.map(withKeys);
    this.onChange = onChange;
    this.setPicked(unchanged ? this.picked : []);
  }

  clear() {
    this.setPicked([]);
  }

  /**
   * A tap adds to what is picked if it can, or else replaces the last answer, or begins afresh.
   * @param {string[]} spots
   */
  tap(spots) {
    for (const earlier of [this.picked, this.picked.slice(0, -1), []]) {
      const open = movesThatFit(this.moves, earlier).flatMap((move) => openChoices(move, earlier));
      for (const spot of spots) {
        const tapped = open.find((choice) => choice.spot === spot);
        if (tapped) return this.pick([...earlier, tapped]);
      }
    }
  }

  /**
   * Also brings the answer into view, and the focus to the next question.
   * @param {KeyedChoice[]} picked
   */
  pick(picked) {
    this.setPicked(picked);
    for (const part of this.board.querySelectorAll(".picked")) {
      part.scrollIntoView({ block: "nearest" });
    }
    this.holder.querySelector(".choices")?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {KeyedChoice[]} picked */
  setPicked(picked) {
    this.picked = picked;
    const { chosen } = this;
    if (chosen) {
      fill(this.holder, this.undoButtons(), chosenMove(chosen));
      this.markBoard(chosen.path, []);
    } else {
      const left = movesThatFit(this.moves, picked);
      const possible = left.flatMap((move) => openChoices(move, picked));
      fill(this.holder, this.undoButtons(), this.question(nextAnswers(left, picked)));
      this.markBoard(picked, possible);
    }
    this.onChange(chosen);
  }

  undoButtons() {
    if (!this.isPicking) return null;
    const buttons = this.picked.map((choice, index) => {
      const undo = () => this.setPicked(this.picked.slice(0, index));
      return button(`${choice.label} ✕`, undo, "picked-choice");
    });
    return row(buttons);
  }

  /** @param {KeyedChoice[]} answers */
  question(answers) {
    if (answers.length === 0) return null;
    const buttons = answers.map((choice) => {
      const made = button(choice.label, () => this.pick([...this.picked, choice]));
      made.dataset.word = choice.label; // The stylesheet underlines a colour's name in that colour.
      return made;
    });
    const { question } = answers[0];
    // Two quick taps give two red cards, but the next player's "red" is a new button.
    const properties = { className: "row choices", "data-tap-group": `${this.offers} ${question}` };
    return element("div", properties, bold(question), buttons);
  }

  /**
   * @param {Choice[]} picked
   * @param {Choice[]} possible
   */
  markBoard(picked, possible) {
    /** @param {Choice[]} choices */
    const spotsOf = (choices) => choices.map((choice) => choice.spot);
    markSpots(this.board, spotsOf(picked), spotsOf(possible));
  }
}
