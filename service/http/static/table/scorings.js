// A round's scoring, the scoring at the end, and a round's income.

import { byId, fill, heading, list, paragraph, serverHtml } from "../dom.js";
import { recall, remember } from "../storage.js";
import { t } from "../translation.js";

/** @import { HistoryRow, ScoredRound, TableView } from "../api.js" */

/** @param {number} points */
const withSign = (points) => (points > 0 ? `+${points}` : `${points}`);

/** @param {ScoredRound} scored */
export function pointsOf(scored) {
  return Object.entries(scored.points)
    .map(([name, points]) => `${name} ${withSign(points)}`)
    .join(", ");
}

/** @param {ScoredRound} scored */
export function scoringInFull({ sums, board, reckoning }) {
  return [sums.map((sum) => paragraph(sum)), board && serverHtml(board), list(reckoning)];
}

/**
 * The seat's own moves after a row, with those that a ruling took out.
 * @param {TableView} view
 * @param {HistoryRow[]} rows
 * @param {HistoryRow} row
 */
function ownMovesAfter(view, rows, row) {
  const later = rows.slice(rows.indexOf(row) + 1);
  return later.filter(({ player, by_chance }) => player && player === view.seat && !by_chance);
}

/**
 * The round's income, until the seat has moved in it.
 * @param {TableView} view
 * @param {HistoryRow[]} rows
 */
export function incomeToShow(view, rows) {
  const opening = rows.filter((row) => row.kind === "round" && !row.taken_out_by).pop();
  if (!opening || view.finished) return "";
  const hasMoved = ownMovesAfter(view, rows, opening).some((row) => !row.taken_out_by);
  return hasMoved ? "" : opening.reckoning.join(" ");
}

export class Scorings {
  /** @param {string} seatKey Tells this seat's values in the browser's storage from another's. */
  constructor(seatKey) {
    this.readName = `scoring read ${seatKey}`;
    /** @type {ScoredRound | null} */
    this.shown = null;
    /** Tells the scoring that is shown from that of the same round after a ruling. */
    this.key = "";
    /** It waits for "Go on". */
    this.isUnread = false;
  }

  /**
   * Shows the scoring that ended the game, or the last one if it is news to the seat. It is no news
   * once the seat has played on, even if a rewind has since taken that play out.
   * @param {TableView} view
   * @param {HistoryRow[]} rows
   */
  show(view, rows) {
    const row = rows.filter(({ scored }) => scored).pop();
    const key = JSON.stringify([row?.order, row?.scored?.reckoning]);
    const isNews = row !== undefined && ownMovesAfter(view, rows, row).length === 0;
    this.isUnread = isNews && !view.finished && recall(this.readName) !== key;
    const endsTheGame = view.finished && row?.scored?.round === view.state.round;
    const scored = this.isUnread || endsTheGame ? (row?.scored ?? null) : null;

    byId("go-on").hidden = !this.isUnread;
    byId("recap").hidden = scored === null;
    if (scored && (key !== this.key || !this.shown)) {
      const points =
        scored.sums.length > 0
          ? null
          : paragraph(t("In this round: {points}", { points: pointsOf(scored) }));
      fill(byId("recap"), heading(scored.title), points, scoringInFull(scored));
      byId("middle").scrollTop = 0;
    }
    [this.shown, this.key] = [scored, key];
  }

  markRead() {
    remember(this.readName, this.key);
  }
}
