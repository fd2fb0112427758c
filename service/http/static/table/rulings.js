// Every ruling stays in view until this seat closes it.

import { button, byId, fill, folded, notice, paragraph } from "../dom.js";
import { recall, remember } from "../storage.js";
import { plural, t } from "../translation.js";
import { remarksOn } from "./history.js";
import { keepingOpen } from "./redraw.js";

/** @import { HistoryRow } from "../api.js" */

/** @param {HistoryRow} row */
const textOf = (row) => [...remarksOn(row), row.words].join(" ");

export class Rulings {
  /** @param {string} seatKey Tells this seat's values in the browser's storage from another's. */
  constructor(seatKey) {
    this.closedName = `rulings closed ${seatKey}`;
    /** @type {HistoryRow[]} */
    this.rows = [];
    this.drawn = "";
    this.newest = -1;
  }

  /** @returns {number[]} The `order` of each. */
  get closed() {
    return recall(this.closedName) ?? [];
  }

  /** @param {HistoryRow[]} rows All that has happened at the table. */
  show(rows) {
    this.rows = rows;
    const { closed } = this;
    const open = rows.filter((row) => row.kind === "ruling" && !closed.includes(row.order));
    const drawn = JSON.stringify(open);
    if (drawn === this.drawn) return;
    this.drawn = drawn;

    const news = byId("news");
    const toRead = plural(
      "There is {count} ruling to read.",
      "There are {count} rulings to read.",
      { count: open.length },
    );
    const count = open.length > 1 ? paragraph(toRead) : null;
    keepingOpen(news, () => fill(news, count, open.map((row) => this.item(row)).reverse()));
    news.hidden = open.length === 0;
    const newest = Math.max(this.newest, ...open.map(({ order }) => order));
    if (newest > this.newest) news.scrollTop = 0;
    this.newest = newest;
  }

  /** @param {HistoryRow} row */
  item(row) {
    const text = folded(textOf(row)); // The stylesheet cuts a long one short until it is tapped.
    text.dataset.name = `ruling ${row.order}`;
    const close = () => {
      remember(this.closedName, [...this.closed, row.order]);
      this.show(this.rows);
    };
    return notice("ruling", text, button(t("Close"), close));
  }
}
