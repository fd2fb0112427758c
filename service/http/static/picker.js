// Legal moves as a few questions, answered with buttons or by tapping the board.

import {
  afterTap,
  moveChosen,
  nextQuestions,
  possibleChoices,
  spotOfPiece,
  withKeys,
} from "./choosing.js";
import { bold, button, element, fill, row } from "./dom.js";

/** @import { Choice, Move } from "./api.js" */
/** @import { Answer, KeyedChoice, KeyedMove } from "./choosing.js" */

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
  const own = ["data-piece", "data-spot"].flatMap((name) => part.getAttribute(name) ?? []);
  return [...own, ...spotsAt(part.parentElement)];
}

/**
 * @param {HTMLElement} board
 * @param {string[]} picked Spots and pieces.
 * @param {string[]} possible
 */
export function markSpots(board, picked, possible) {
  for (const part of board.querySelectorAll("[data-spot]")) {
    const spot = part.getAttribute("data-spot") ?? "";
    const piece = part.getAttribute("data-piece");
    const isPossiblePiece = piece !== null && possible.includes(spotOfPiece(piece));
    part.classList.toggle("picked", picked.includes(spot));
    part.classList.toggle("tl-marked", piece !== null && picked.includes(piece));
    part.classList.toggle("possible", possible.includes(spot) || isPossiblePiece);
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
    this.offered = "";
  }

  get isPicking() {
    return this.picked.length > 0;
  }

  get chosen() {
    return moveChosen(this.moves, this.picked);
  }

  /**
   * @param {Move[]} moves
   * @param {(chosen: Move | null) => void} [onChange] Called at once, and after each answer.
   */
  offer(moves, onChange = () => {}) {
    this.onChange = onChange;
    const offered = JSON.stringify(moves);
    // Another player's secret choice may arrive while this one is choosing.
    if (moves.length > 0 && offered === this.offered) {
      this.markBoard();
      onChange(this.chosen);
      return;
    }
    this.offered = offered;
    this.offers += 1;
    this.moves = moves.map((move) => ({ ...move, path: withKeys(move.path) }));
    this.clear();
  }

  clear() {
    this.setPicked([]);
  }

  /** @param {string[]} spots */
  tap(spots) {
    const picked = afterTap(this.moves, this.picked, spots);
    if (picked) this.pick(picked);
  }

  /**
   * Also brings the answer into view.
   * @param {Answer[]} picked
   */
  pick(picked) {
    this.setPicked(picked);
    for (const part of this.board.querySelectorAll(".picked")) {
      part.scrollIntoView({ block: "nearest" });
    }
    // The focus goes to what is to be read, so that a second press of Enter answers nothing.
    const next = this.holder.querySelector(".choices, .chosen");
    if (!(next instanceof HTMLElement)) return;
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }

  /** @param {Answer[]} picked */
  setPicked(picked) {
    this.picked = withKeys(picked);
    const { chosen } = this;
    const questions = chosen ? [] : nextQuestions(this.moves, this.picked);
    const asked = questions.map((answers) => this.question(answers));
    fill(this.holder, this.undoButtons(), asked, chosen && chosenMove(chosen));
    this.markBoard();
    this.onChange(chosen);
  }

  undoButtons() {
    if (!this.isPicking) return null;
    const buttons = this.picked.map((choice, index) => {
      // Later answers rest on an earlier one, but one card that is given does not on another.
      const later = choice.piece ? this.picked.slice(index + 1) : [];
      const undo = () => this.pick([...this.picked.slice(0, index), ...later]);
      return button(`${choice.label} ✕`, undo, "picked-choice");
    });
    return row(buttons);
  }

  /**
   * A button that stands for several like pieces marks the first that is not marked yet.
   * @param {Choice} choice
   * @returns {Answer}
   */
  withPiece(choice) {
    const pieces = [...this.board.querySelectorAll("[data-piece]:not(.tl-marked)")];
    const names = pieces.map((piece) => piece.getAttribute("data-piece") ?? "");
    return { ...choice, piece: names.find((name) => spotOfPiece(name) === choice.spot) };
  }

  /** @param {KeyedChoice[]} answers */
  question(answers) {
    const buttons = answers.map((choice) => {
      const made = button(choice.label, () => this.pick([...this.picked, this.withPiece(choice)]));
      // The stylesheet underlines a colour's name in that colour. Its spot is "red" or "p1 red".
      made.dataset.word = choice.spot.split(" ").pop();
      return made;
    });
    const { question } = answers[0];
    // Two quick taps give two red cards, but the next player's "red" is a new button.
    const properties = { className: "row choices", "data-tap-group": `${this.offers} ${question}` };
    return element("div", properties, bold(question), buttons);
  }

  markBoard() {
    const { moves, picked, chosen } = this;
    const pieces = picked.flatMap(({ piece }) => piece ?? []);
    // A hand that is given from stays open to taps, since one card can take another's place.
    const possible = possibleChoices(moves, pieces.length > 0 ? [] : picked);
    /** @param {Choice[]} choices */
    const spotsOf = (choices) => choices.map((choice) => choice.spot);
    const isClosed = chosen && pieces.length === 0;
    const marked = [...spotsOf(chosen?.path ?? picked), ...pieces];
    markSpots(this.board, marked, isClosed ? [] : spotsOf(possible));
  }
}
