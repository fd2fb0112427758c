// The rows of a slip: a name, a total and perhaps a place for each player.

import { button, element, row, soft } from "../../dom.js";
import { plainOptions, select, setOptions } from "../../fields.js";
import { inContext, t } from "../../translation.js";
import { nameKey } from "../spelling.js";
import { nameField } from "./names.js";
import { emptySeat, tiedPlaces } from "./slip.js";

/** @import { Option } from "../../api.js" */
/** @import { Offer } from "./names.js" */
/** @import { Seat, Slip } from "./slip.js" */

const MOST_PLAYERS = 26;

/** @type {Option[]} */
const KINDS = [
  ["totals", t(inContext("on a result slip", "Totals"))],
  ["both", t("Totals and places")],
  ["places", t("Places only")],
];

/**
 * @param {Seat} seat Follows what is typed.
 * @param {number} number
 * @param {() => Offer[]} offers
 */
function seatRow(seat, number, offers) {
  // A field of type "number" would read 46,5 as 465 or as nothing, and 4e1 as 40.
  const total = element("input", {
    "aria-label": t("Total {number}", { number }),
    className: "total",
    placeholder: t(inContext("of a player in a game", "Total")),
    inputMode: "numeric",
    autocomplete: "off",
    value: seat.total,
  });
  // The numeric pad of iOS has no minus.
  const minus = button("±", () => {
    total.value = /^[-−]/.test(total.value) ? total.value.slice(1) : `-${total.value}`;
    total.dispatchEvent(new Event("input", { bubbles: true }));
    total.focus();
  });
  minus.tabIndex = -1;
  minus.setAttribute("aria-label", t("Plus or minus {number}", { number }));
  const place = select("", plainOptions([seat.place]), seat.place);
  place.setAttribute("aria-label", t("Place {number}", { number }));
  const name = nameField(t("Player {number}", { number }), offers, () =>
    (total.hidden ? place : total).focus(),
  );
  name.field.value = seat.name;
  const holder = element("div", { className: "seat" }, name.holder, minus, total, place);
  holder.oninput = () => {
    Object.assign(seat, { name: name.field.value, total: total.value, place: place.value });
  };

  /** @param {Slip} slip */
  function showFields({ kind, seats }) {
    minus.hidden = kind === "places";
    total.hidden = kind === "places";
    const places = kind === "totals" ? tiedPlaces(seat, seats) : seats.map((_, index) => index + 1);
    place.hidden = places.length === 0;
    const values = new Set([...places.map(String), seat.place].filter(Boolean));
    setOptions(place, [["", t(inContext("in a ranking", "Place"))], ...plainOptions([...values])]);
  }

  return { holder, nameField: name.field, showFields };
}

/**
 * @param {Slip} slip Follows what is typed.
 * @param {() => Offer[]} offers
 */
export function seatRows(slip, offers) {
  /** @type {ReturnType<typeof seatRow>[]} */
  const rows = [];
  const list = element("div", { className: "seats" });
  const tieNote = soft(t("Totals tie. Give places to break the tie, or leave them to share it."));

  /** @param {Seat} seat */
  function addRow(seat) {
    function notAtTheTable() {
      const taken = slip.seats.filter((other) => other !== seat).map(({ name }) => nameKey(name));
      return offers().filter(({ name }) => !taken.includes(nameKey(name)));
    }
    const added = seatRow(seat, rows.length + 1, notAtTheTable);
    rows.push(added);
    list.append(added.holder);
  }

  function showFields() {
    slip.kind = kinds.value;
    for (const each of rows) each.showFields(slip);
    const hasTie = slip.seats.some((seat) => tiedPlaces(seat, slip.seats).length > 0);
    tieNote.hidden = slip.kind !== "totals" || !hasTie;
    more.disabled = rows.length >= MOST_PLAYERS;
  }

  const kinds = select("", KINDS, slip.kind);
  kinds.setAttribute("aria-label", t("What the slip has"));
  const more = button(t("Add a player"), () => {
    const seat = emptySeat();
    slip.seats.push(seat);
    addRow(seat);
    showFields();
    rows[rows.length - 1].nameField.focus();
  });
  const holder = element("div", { className: "seats" }, list, tieNote, row(more, kinds));
  holder.oninput = showFields;
  // Enter goes on to the next field, and does not send half a slip.
  list.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    const fields = [...list.querySelectorAll("input")].filter((field) => !field.hidden);
    const next = fields[fields.indexOf(event.target) + 1];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  slip.seats.forEach(addRow);
  showFields();
  return { holder, nameFields: () => rows.map((each) => each.nameField) };
}
