// The boards that games get by default: what is in force, and setting them from the real ones.

import { ask } from "../client.js";
import {
  button,
  byId,
  element,
  fill,
  folded,
  foldedList,
  heading,
  notice,
  row,
  soft,
} from "../dom.js";
import { form, input, labelled, select } from "../fields.js";
import { forgetDraft, keepDraft, recallDraft } from "../storage.js";
import { addressParameters } from "../tokens.js";
import { t } from "../translation.js";
import { boardEditor, boardPicture } from "./board-drawing.js";
import { LONGEST_LABEL, loadTournaments } from "./current.js";
import { showSection, workbenchLink } from "./sections.js";

/** @import { BoardsInForce, Option, SettableBoard } from "../api.js" */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {SettableBoard[]} boards
 * @property {number} step The index of the board in hand. After the last come all, to be kept.
 * @property {string} scope One of the two below.
 * @property {string} tournament
 */

const DRAFT = "boards";
const OWN = "own";
const ONE_TOURNAMENT = "tournament";

/** @param {string} tournament */
const showBoardsOf = (tournament) => showSection("boards", tournament ? { tournament } : {});

export async function drawBoards() {
  const tournament = addressParameters().get("tournament") ?? "";
  /** @type {[{ games: BoardsInForce[] }, string[]]} */
  const [{ games }, known] = await Promise.all([
    ask(`/v1/boards?${new URLSearchParams({ tournament })}`),
    loadTournaments(),
  ]);
  const tournaments = [...new Set([...known, tournament])].filter(Boolean).reverse();
  /** @type {Draft | null} */
  const draft = recallDraft(DRAFT);
  const edited = games.find(({ game }) => game === draft?.game);
  if (draft && edited) return drawDraft(draft, edited, tournaments);
  fill(
    byId("boards"),
    games.map((inForce) => whatIsInForce(inForce, tournament, tournaments)),
  );
}

/**
 * @param {BoardsInForce} inForce
 * @param {string} tournament
 * @param {string[]} tournaments
 */
function whatIsInForce(inForce, tournament, tournaments) {
  /** @type {Option[]} */
  const scopes = [["", t("All my games")]];
  for (const name of tournaments) scopes.push([name, name]);
  const menu = select("shown", scopes, tournament);
  menu.onchange = () => showBoardsOf(menu.value);

  function begin() {
    // An estimated mark that was left standing would pass for one that was read off the box.
    const boards = inForce.boards.map((board) => ({
      ...board,
      marks: board.estimated ? {} : { ...board.marks },
      estimated: false,
    }));
    const scope = tournament ? ONE_TOURNAMENT : OWN;
    drawDraft({ game: inForce.game, boards, step: 0, scope, tournament }, inForce, tournaments);
  }

  const isSet = inForce.origin !== "shipped";
  const stored = inForce.stored.map(({ id, title, sentence }) => [
    element("a", { className: "target", href: workbenchLink(id) }, title),
    soft(sentence),
  ]);
  return [
    heading(inForce.title),
    notice(isSet ? "good" : "", inForce.sentence),
    row(
      tournaments.length > 0 ? labelled(t("Shown for"), menu) : null,
      button(isSet ? t("Change the boards") : t("Set the boards"), begin, "primary"),
    ),
    inForce.boards.map((board) => boardPicture(board, inForce.marks)),
    inForce.remarks.map((remark) => soft(remark)),
    foldedList(t("The newest recorded games"), stored),
    isSet ? dropping(inForce, tournament) : null,
  ];
}

/**
 * @param {BoardsInForce} inForce
 * @param {string} tournament
 */
function dropping({ game, origin }, tournament) {
  const isOwn = origin === "own";
  async function drop() {
    await ask("/v1/boards", {
      body: { game, tournament: isOwn ? null : tournament, boards: null },
    });
    await showBoardsOf(tournament);
  }
  if (isOwn) {
    const effect = soft(
      t("Your boards are dropped for all your new games. Stored games keep theirs."),
    );
    return folded(t("Go back to the estimate"), form(effect, t("Drop my boards"), drop));
  }
  const effect = soft(
    t(
      "Its new games then get your boards, or the estimate if you have none. Stored games keep theirs.",
    ),
  );
  return folded(t("Do without the tournament's boards"), form(effect, t("Drop its boards"), drop));
}

/**
 * @param {Draft} draft
 * @param {BoardsInForce} inForce
 * @param {string[]} tournaments
 */
function drawDraft(draft, inForce, tournaments) {
  const remember = () => keepDraft(DRAFT, draft);
  remember();

  /** @param {number} step */
  const goTo = (step) => drawDraft({ ...draft, step }, inForce, tournaments);
  const back = draft.step > 0 ? button(t("Previous board"), () => goTo(draft.step - 1)) : null;
  const cancel = button(t("Cancel"), () => {
    forgetDraft(DRAFT);
    return showBoardsOf(addressParameters().get("tournament") ?? "");
  });
  cancel.className = "cancel";

  const board = draft.boards[draft.step];
  if (board) {
    fill(
      byId("boards"),
      heading(
        t("{board} ({number} of {all})", {
          board: board.title,
          number: draft.step + 1,
          all: draft.boards.length,
        }),
      ),
      boardEditor(board, inForce.marks, remember),
      row(
        button(t("Next"), () => goTo(draft.step + 1), "primary"),
        back,
        cancel,
      ),
    );
  } else {
    const bare = draft.boards.filter((each) => !each.spaces.some((space) => each.marks[space]));
    fill(
      byId("boards"),
      heading(t("Do these match your boards?")),
      bare.map(({ title }) => notice("", t("“{board}” has no marked space.", { board: title }))),
      draft.boards.map((each) => boardPicture(each, inForce.marks)),
      form(scopeFields(draft, tournaments, remember), t("Keep"), () => keep(draft), back, cancel),
    );
  }
  scrollTo(0, 0);
}

/**
 * @param {Draft} draft Changed in place.
 * @param {string[]} tournaments
 * @param {() => void} onChange
 */
function scopeFields(draft, tournaments, onChange) {
  /** @type {Option[]} */
  const scopes = [
    [OWN, t("All my games")],
    [ONE_TOURNAMENT, t("One tournament")],
  ];
  const menu = select("scope", scopes, draft.scope);
  const name = input(t("Tournament"), "tournament", {
    maxLength: LONGEST_LABEL,
    value: draft.tournament,
    oninput: ({ target }) => {
      if (target instanceof HTMLInputElement) draft.tournament = target.value;
      onChange();
    },
  });
  name.querySelector("input")?.setAttribute("list", "boards-tournaments");
  const known = tournaments.map((value) => element("option", { value }));
  name.hidden = draft.scope === OWN;
  menu.onchange = () => {
    draft.scope = menu.value;
    name.hidden = draft.scope === OWN;
    onChange();
  };
  return row(
    labelled(t("Keep them for"), menu),
    name,
    element("datalist", { id: "boards-tournaments" }, known),
  );
}

/** @param {Draft} draft */
async function keep(draft) {
  const tournament = draft.scope === OWN ? null : draft.tournament.trim();
  if (tournament === "") throw new Error(t("Name the tournament that these boards are for."));
  const boards = Object.fromEntries(draft.boards.map((board) => [board.key, asSent(board)]));
  await ask("/v1/boards", { body: { game: draft.game, tournament, boards } });
  forgetDraft(DRAFT);
  await showBoardsOf(tournament ?? "");
}

/** @param {SettableBoard} board */
function asSent({ spaces, marks }) {
  /** @type {Record<string, number[]>} */
  const marked = {};
  for (const space of spaces) {
    const mark = marks[space];
    if (mark) marked[mark] = [...(marked[mark] ?? []), space];
  }
  return { spaces, marks: marked };
}
