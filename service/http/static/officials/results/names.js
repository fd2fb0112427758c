// Picking a name from those that are known, and asking about one that is nearly known.

import { button, element, fill, notice, paragraph } from "../../dom.js";
import { inContext, t } from "../../translation.js";
import { lookAlike, nameKey, tidy, wordsMatcher } from "../spelling.js";
import { waitingIn } from "./rounds.js";

/** @import { Grid } from "../../api.js" */

/** @typedef {{ name: string, note: string }} Offer */

const MOST_OFFERS = 30;

/**
 * Those who have no result in the round come first.
 * @param {Grid} grid
 * @param {string} stage
 * @returns {Offer[]}
 */
export function offersFor(grid, stage) {
  const waiting = new Set(waitingIn(grid, stage));
  const others = grid.players.filter((name) => !waiting.has(name));
  return [
    ...[...waiting].map((name) => ({ name, note: "" })),
    ...others.map((name) => ({
      name,
      note: grid.withdrawn.includes(name)
        ? t(inContext("a player", "has left"))
        : t(inContext("a player", "has a result")),
    })),
    ...grid.other_players.map((name) => ({ name, note: t("of another tournament") })),
  ];
}

/**
 * A text field, with the names that fit it below.
 * @param {string} label
 * @param {() => Offer[]} offers
 * @param {() => void} onPicked
 */
export function nameField(label, offers, onPicked) {
  const field = element("input", {
    "aria-label": label,
    placeholder: t("Name"),
    maxLength: 100,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: false,
  });
  field.setAttribute("autocorrect", "off");
  const menu = element("div", { className: "offers" });
  const holder = element("div", { className: "name" }, field, menu);

  /** @param {Offer} offer */
  function offerButton({ name, note }) {
    const made = button([name, note && element("small", {}, ` ${note}`)], () => {
      field.value = name;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      onPicked();
      fill(menu);
    });
    made.tabIndex = -1;
    return made;
  }

  function showOffers() {
    const matches = wordsMatcher(field.value);
    const fitting = [];
    for (const offer of offers()) {
      if (fitting.length < MOST_OFFERS && matches(offer.name)) fitting.push(offer);
    }
    const isPicked = fitting.length === 1 && fitting[0].name === field.value;
    fill(menu, isPicked ? null : fitting.map(offerButton));
  }

  field.onfocus = showOffers;
  field.oninput = showOffers;
  menu.onmousedown = (event) => event.preventDefault(); // The field keeps the focus.
  holder.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && holder.contains(relatedTarget))) fill(menu);
  });
  holder.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const controls = [field, ...menu.querySelectorAll("button")];
    controls[controls.findIndex((control) => control.matches(":focus")) + step]?.focus();
  };
  return { holder, field };
}

/**
 * Asks about the first name that differs from a known one only by accents or case.
 * Null if there is nothing to ask.
 * @param {HTMLInputElement[]} fields
 * @param {Grid} grid
 * @param {Set<string>} settled Names that need no question, and are not asked about either.
 * @param {() => void} goOn
 */
export function nameQuestion(fields, grid, settled, goOn) {
  const atTheTable = fields.map((field) => tidy(field.value));
  for (const field of fields) {
    const typed = tidy(field.value);
    if (!typed || settled.has(typed) || grid.players.includes(typed)) continue;
    const isAlike = (/** @type {string} */ name) =>
      lookAlike(name, typed) && !settled.has(name) && !atTheTable.includes(name);
    let alike = grid.players.filter(isAlike);
    if (alike.length === 0 && !grid.other_players.includes(typed)) {
      alike = grid.other_players.filter(isAlike);
    }
    if (alike.length === 0) continue;

    /** @param {string} name */
    function settleOn(name) {
      settled.add(name);
      field.value = name;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      goOn();
    }

    // In one tournament, capitals do not tell two people apart.
    const isTaken = grid.players.some((name) => nameKey(name) === nameKey(typed));
    const answers = [
      alike.map((name) => button(t("Yes, {name}", { name }), () => settleOn(name))),
      isTaken
        ? button(t("No: change the name"), () => field.focus())
        : button(t("No, {name} is somebody else", { name: typed }), () => settleOn(typed)),
    ];
    const question = paragraph(t("Is “{typed}” the same person as {alike:or}?", { typed, alike }));
    question.setAttribute("role", "alert");
    return notice("", question, element("div", { className: "ways" }, answers));
  }
  return null;
}
