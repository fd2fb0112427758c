// A result slip as it is typed: reading it, and finding what it changes of a stored game.

import { t } from "../../translation.js";
import { nameKey, tidy } from "../spelling.js";

/** @import { Cell } from "../../api.js" */

/** @typedef {{ name: string, total: string, place: string }} Seat */

/**
 * @typedef {object} Slip
 * @property {string} game
 * @property {string} tournament
 * @property {string} stage
 * @property {string} table
 * @property {string} date
 * @property {string} kind "totals", with places only where they tie; "both"; or "places".
 * @property {Seat[]} seats
 */

export const LABELS = /** @type {const} */ (["game", "tournament", "stage", "table", "date"]);
const WHOLE_NUMBER = /^[-−+]?\d{1,6}$/;

/** @returns {Seat} */
export const emptySeat = () => ({ name: "", total: "", place: "" });

/**
 * Null unless it is plainly a whole number.
 * @param {string} text
 */
const numberIn = (text) =>
  WHOLE_NUMBER.test(text.trim()) ? Number(text.trim().replace("−", "-")) : null;

/**
 * The places that a player shares with those who have the same total. Empty if there is no tie.
 * @param {Seat} seat
 * @param {Seat[]} seats
 */
export function tiedPlaces(seat, seats) {
  const own = numberIn(seat.total);
  const totals = seats.map(({ total }) => numberIn(total)).filter((total) => total !== null);
  const tied = totals.filter((total) => total === own);
  if (own === null || tied.length < 2) return [];
  const ahead = totals.filter((total) => total > own).length;
  return tied.map((_, index) => ahead + index + 1);
}

/**
 * @param {Cell} cell
 * @param {string} tournament
 * @returns {Slip}
 */
export function slipOf(cell, tournament) {
  const seats = cell.players.map((name, index) => ({
    name,
    total: String(cell.result?.[index] ?? ""),
    place: String(cell.places?.[index] ?? ""),
  }));
  let kind = "totals";
  if (seats.some((seat) => seat.place && tiedPlaces(seat, seats).length === 0)) {
    kind = cell.result ? "both" : "places";
  }
  const { game, stage, table, date } = cell;
  return {
    game,
    tournament,
    stage: stage ?? "",
    table: table ?? "",
    date: date ?? "",
    kind,
    seats,
  };
}

/**
 * The rows that are in use, with only the fields that are in view.
 * @param {Slip} slip
 * @returns {Seat[]}
 */
function filledSeats({ kind, seats }) {
  const inView = seats.map((seat) => ({
    name: tidy(seat.name),
    total: kind === "places" ? "" : seat.total.trim(),
    place: kind !== "totals" || tiedPlaces(seat, seats).length > 0 ? seat.place : "",
  }));
  return inView.filter(({ name, total, place }) => name || total || place);
}

/** @param {Seat[]} seats */
function playersOf(seats) {
  const names = seats.map(({ name }) => name);
  if (names.includes("")) throw new Error(t("A row has a result but no name."));
  if (names.length < 2) throw new Error(t("Name at least two players."));
  const keys = names.map(nameKey);
  const twice = names.find((name, index) => keys.indexOf(nameKey(name)) < index);
  if (twice) throw new Error(t("{name} is named twice.", { name: twice }));
  return names;
}

/** @param {Seat} seat */
function totalOf({ name, total }) {
  if (!total) throw new Error(t("{name} has no total.", { name }));
  const number = numberIn(total);
  if (number !== null) return number;
  throw new Error(
    t("The total of {name} must be a whole number, and “{total}” is not.", { name, total }),
  );
}

/**
 * @param {Seat[]} seats
 * @param {string} kind
 */
const resultOf = (seats, kind) => (kind === "places" ? [] : seats.map(totalOf));

/**
 * @param {Seat[]} seats
 * @param {string} kind
 */
function placesOf(seats, kind) {
  const unplaced = seats.find(({ place }) => !place);
  if (kind === "places" && unplaced)
    throw new Error(t("{name} has no place.", { name: unplaced.name }));
  if (seats.every(({ place }) => !place)) return [];
  return seats.map(({ place }) => (place ? Number(place) : null));
}

/**
 * The request for a new result.
 * @param {Slip} slip
 */
export function newResult(slip) {
  const seats = filledSeats(slip);
  /** @type {Record<string, unknown>} */
  const body = { recorded: true, players: playersOf(seats) };
  const [result, places] = [resultOf(seats, slip.kind), placesOf(seats, slip.kind)];
  if (result.length > 0) body.result = result;
  if (places.length > 0) body.places = places;
  for (const label of LABELS) {
    if (tidy(slip[label])) body[label] = tidy(slip[label]);
  }
  return body;
}

/**
 * The request for a correction: only what differs.
 * @param {Slip} stored
 * @param {Slip} slip
 */
export function correction(stored, slip) {
  /** @type {Record<string, unknown>} */
  const body = {};
  for (const label of LABELS) {
    if (tidy(slip[label]) !== tidy(stored[label])) body[label] = tidy(slip[label]);
  }
  const [before, seats] = [filledSeats(stored), filledSeats(slip)];
  /** @param {keyof Seat} field */
  function differs(field) {
    const [old, typed] = [before, seats].map((rows) => rows.map((row) => row[field]));
    return [...old, ...typed].some(Boolean) && JSON.stringify(old) !== JSON.stringify(typed);
  }
  if (differs("name")) body.players = playersOf(seats);
  if (differs("total")) body.result = resultOf(seats, slip.kind);
  if (differs("place") || differs("total")) {
    const places = placesOf(seats, slip.kind);
    if (differs("place")) body.places = places;
  }
  if (Object.keys(body).length === 0) throw new Error(t("Nothing is changed yet."));
  return body;
}

/**
 * @template {object} T
 * @param {T} before
 * @param {T} typed
 * @param {T} now
 * @returns {T}
 */
function merged(before, typed, now) {
  const result = { ...now };
  for (const field in typed) {
    if (JSON.stringify(typed[field]) !== JSON.stringify(before[field]))
      result[field] = typed[field];
  }
  return result;
}

/** @param {Seat[]} seats */
const namesOf = (seats) => seats.map(({ name }) => name);

/**
 * Whether somebody else has changed who sits where, while the user has changed the rows too.
 * @param {Slip} before
 * @param {Slip} typed
 * @param {Slip} now
 */
export function rowsConflict(before, typed, now) {
  const [oldRows, typedRows, rowsNow] = [before, typed, now].map(({ seats }) =>
    JSON.stringify(seats),
  );
  if (typedRows === oldRows || rowsNow === oldRows) return false;
  const oldNames = namesOf(before.seats);
  return [typed, now].some(
    ({ seats }) =>
      seats.length !== oldNames.length ||
      namesOf(seats).some((name, index) => name !== oldNames[index] && oldNames.includes(name)),
  );
}

/**
 * Carries what the user changed over to a game that somebody else has corrected meanwhile.
 * Where the rows conflict, the stored ones hold.
 * @param {Slip} before
 * @param {Slip} typed
 * @param {Slip} now
 */
export function carriedOver(before, typed, now) {
  const slip = merged(before, typed, now);
  if (rowsConflict(before, typed, now)) return { ...slip, kind: now.kind, seats: now.seats };
  if ([typed, now].every(({ seats }) => seats.length === before.seats.length)) {
    slip.seats = now.seats.map((seat, index) =>
      merged(before.seats[index], typed.seats[index], seat),
    );
  }
  return slip;
}

/**
 * The rows in a line, for the user to type again.
 * @param {Slip} slip
 */
export const rowsInWords = (slip) =>
  filledSeats(slip)
    .map(({ name, total, place }) =>
      [name, total, place && t("(place {place})", { place })].join(" ").trim(),
    )
    .join(", ");
