// A board of numbered spaces: as a picture, and as something to tap.

import { button, element, row } from "../dom.js";
import { labelled, plainOptions, select } from "../fields.js";
import { t } from "../translation.js";

/** @import { BoardMark, SettableBoard } from "../api.js" */
/** @import { Child } from "../dom.js" */

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/**
 * @param {number} space
 * @param {BoardMark | undefined} mark
 */
const spaceName = (space, mark) =>
  mark ? `${space}, ${mark.name}` : t("{space}, plain", { space });

/**
 * @param {number} space
 * @param {BoardMark | undefined} mark
 */
const spaceFace = (space, mark) => [
  element("b", {}, String(space)),
  element("span", {}, mark?.sign),
];

/**
 * @param {SettableBoard} board
 * @param {Child[]} children
 */
function framed(board, ...children) {
  const properties = { className: "printed-board", role: "group", "aria-label": board.title };
  return element("div", { ...properties, "data-word": board.colour }, children);
}

/**
 * @param {SettableBoard} board
 * @param {BoardMark[]} marks
 */
export function boardPicture(board, marks) {
  const spaces = board.spaces.map((space) => {
    const mark = marks.find(({ key }) => key === board.marks[space]);
    const properties = { className: "space", role: "img", "aria-label": spaceName(space, mark) };
    return element("span", properties, spaceFace(space, mark));
  });
  const title = board.estimated ? t("{board} (estimated)", { board: board.title }) : board.title;
  return framed(board, element("h3", {}, title), element("div", { className: "spaces" }, spaces));
}

/**
 * Each space is offered with every mark, so that a second tap changes nothing.
 * @param {SettableBoard} board Changed in place.
 * @param {BoardMark[]} marks
 * @param {() => void} onChange
 */
export function boardEditor(board, marks, onChange) {
  const numbers = plainOptions(range(0, Math.max(board.highest, ...board.spaces)).map(String));
  const lowest = select("lowest", numbers, String(Math.min(...board.spaces)));
  const highest = select("highest", numbers, String(Math.max(...board.spaces)));
  const choices = element("div", { className: "space-choices" });

  /** @param {number} space */
  function choicesOf(space) {
    const offered = [undefined, ...marks];
    const buttons = offered.map((mark) => {
      const made = button(spaceFace(space, mark), () => choose(mark), "space");
      made.setAttribute("aria-label", spaceName(space, mark));
      return made;
    });
    function showChosen() {
      buttons.forEach((made, index) => {
        made.setAttribute("aria-pressed", String(offered[index]?.key === board.marks[space]));
      });
    }
    /** @param {BoardMark | undefined} mark */
    function choose(mark) {
      if (mark) board.marks[space] = mark.key;
      else delete board.marks[space];
      showChosen();
      onChange();
    }
    showChosen();
    return element("div", {}, buttons);
  }

  const drawChoices = () => choices.replaceChildren(...board.spaces.map(choicesOf));

  /**
   * @param {HTMLSelectElement} changed
   * @param {HTMLSelectElement} other
   */
  function resize(changed, other) {
    if (Number(lowest.value) > Number(highest.value)) other.value = changed.value;
    board.spaces = range(Number(lowest.value), Number(highest.value));
    drawChoices();
    onChange();
  }

  lowest.onchange = () => resize(lowest, highest);
  highest.onchange = () => resize(highest, lowest);
  drawChoices();
  const signs = marks.map(({ sign, name }) => `${sign}\u00a0${name}`);
  return framed(
    board,
    row(labelled(t("Lowest number"), lowest), labelled(t("Highest number"), highest)),
    element("p", {}, t("Tap each space that has a {signs:or}.", { signs })),
    choices,
  );
}
