// Which moves fit the answers so far, what is asked next, and what a tap on the board means.

/** @import { Choice, Move } from "./api.js" */

/** @typedef {Choice & { piece?: string }} Answer With the `data-piece` that stands for it. */
/** @typedef {Answer & { key: string }} KeyedChoice */
/** @typedef {Omit<Move, "path"> & { path: KeyedChoice[] }} KeyedMove */

/**
 * A choice's key tells it from the others of its move: a hand may give red twice.
 * @param {Answer[]} choices
 * @returns {KeyedChoice[]}
 */
export function withKeys(choices) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return choices.map((choice) => {
    const name = choice.spot || `${choice.question} ${choice.label}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...choice, key: `${name} #${count}` };
  });
}

/** @param {string} piece Such as "p1 red #2", which stands for the spot "p1 red". */
export const spotOfPiece = (piece) => piece.replace(/ #\d+$/, "");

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
 * @param {KeyedMove[]} moves
 * @param {KeyedChoice[]} picked
 */
export function possibleChoices(moves, picked) {
  return movesThatFit(moves, picked).flatMap((move) => openChoices(move, picked));
}

/**
 * The one move that is left, once all that it gives up has been picked. Even the only move needs
 * a tap, or the tap that confirmed the move before it could confirm it too.
 * @param {KeyedMove[]} moves
 * @param {KeyedChoice[]} picked
 */
export function moveChosen(moves, picked) {
  const left = movesThatFit(moves, picked);
  if (left.length !== 1 || picked.length === 0) return null;
  return openChoices(left[0], picked).some((choice) => choice.always_asked) ? null : left[0];
}

/**
 * The answers to the next question. Moves that do not have that question bring their own.
 * @param {KeyedMove[]} moves
 * @param {KeyedChoice[]} picked
 * @returns {KeyedChoice[][]}
 */
export function nextQuestions(moves, picked) {
  const left = movesThatFit(moves, picked);
  const isTheOnlyMove = left.length === 1 && picked.length === 0;
  /** @param {KeyedChoice} choice */
  const isAsked = (choice) =>
    choice.always_asked || isTheOnlyMove || !left.every((move) => includes(move.path, choice));
  /** @type {Map<string, Map<string, KeyedChoice>>} By question and label. */
  const questions = new Map();
  for (const move of left) {
    const asked = openChoices(move, picked).filter(isAsked);
    if (asked.length === 0) continue;
    const { question } = asked.find((choice) => questions.has(choice.question)) ?? asked[0];
    const answers = questions.get(question) ?? new Map();
    questions.set(question, answers);
    for (const choice of asked) {
      if (choice.question === question && !answers.has(choice.label)) {
        answers.set(choice.label, choice);
      }
    }
  }
  return [...questions.values()].map((answers) => [...answers.values()]);
}

/**
 * What is picked after a tap, or null if the tap means nothing. A tap on a marked piece takes it
 * back. Any other adds to what is picked if it can, or else replaces the last answer, or begins
 * afresh.
 * @param {KeyedMove[]} moves
 * @param {KeyedChoice[]} picked
 * @param {string[]} spots The innermost first.
 * @returns {Answer[] | null}
 */
export function afterTap(moves, picked, spots) {
  const marked = picked.find(({ piece }) => piece && spots.includes(piece));
  if (marked) return picked.filter((choice) => choice !== marked);
  for (const earlier of [picked, picked.slice(0, -1), []]) {
    const open = possibleChoices(moves, earlier);
    for (const spot of spots) {
      const tapped = open.find((choice) => choice.spot === spotOfPiece(spot));
      if (tapped) return [...earlier, spot === tapped.spot ? tapped : { ...tapped, piece: spot }];
    }
  }
  return null;
}
