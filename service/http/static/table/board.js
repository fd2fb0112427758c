// The board, with the seat's own holdings above it.

import { byId, element, fill } from "../dom.js";
import { keepingOpen } from "./redraw.js";

/** @import { TableView } from "../api.js" */

let drawn = "";

/**
 * The seat's plate and hand stay in view. Its district scrolls, since it can fill half a screen.
 * @param {TableView} view
 */
function replaceBoard(view) {
  const board = byId("board");
  board.innerHTML = view.board; // Drawn, and escaped, by the server.
  const { className } = board.children[0];
  const holdings = board.querySelectorAll(".tl-player")[view.seat_index];
  const district = holdings?.querySelector(".tl-district");
  fill(byId("own"), holdings && element("div", { className }, holdings));
  district?.remove();
  fill(byId("district"), district?.firstElementChild && element("div", { className }, district));
}

/**
 * @param {TableView} view
 * @param {boolean} isCovered By the board of a scoring.
 */
export function drawBoard(view, isCovered) {
  for (const id of ["own", "district", "board"]) byId(id).hidden = isCovered;
  if (view.board === drawn) return;
  drawn = view.board;
  const middle = byId("middle");
  const { scrollTop } = middle;
  keepingOpen(middle, () => replaceBoard(view));
  middle.scrollTop = scrollTop;
}

// Whatever is scrolled into view stops below the plate.
new ResizeObserver(() => {
  byId("middle").style.setProperty("--own-height", `${byId("own").offsetHeight}px`);
}).observe(byId("own"));
