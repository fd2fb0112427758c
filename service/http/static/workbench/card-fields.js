// Cards that are laid out: one place after another, each by its picture and then its tokens.

import { bold, button, byId, element, fill, folded, row, serverHtml, soft } from "../dom.js";
import { t } from "../translation.js";
import { choiceField } from "./blank-fields.js";
import { NOTHING } from "./line-text.js";

/** @import { Option, Pile } from "../api.js" */
/** @import { Filling } from "./blank-fields.js" */

const UNKNOWN = "?";
const NO_CARD = "-";

/**
 * @param {string} label Of a card that has no picture.
 * @param {string | null | undefined} picture
 * @param {() => unknown} onclick
 */
export function cardButton(label, picture, onclick) {
  if (!picture) return button(label, onclick, "card-in-words");
  return button(serverHtml(picture), onclick, "card-picture");
}

/** A place is the index of a card's blank. The blank after it holds that card's tokens. */
export class CardFields {
  /**
   * @param {Filling} filling
   * @param {Pile} pile
   * @param {() => void} onLaid Called if one place is asked for, once it is answered.
   */
  constructor(filling, pile, onLaid) {
    const { lineForm, spot } = filling;
    this.filling = filling;
    this.pile = pile;
    this.onLaid = onLaid;
    this.places = [...lineForm.blanks.keys()].filter((index) => index % 2 === 0);
    this.asked = this.places.filter((place) => !spot || lineForm.blanks[place].spot === spot);
    this.holder = element("div", { className: "card-fields" });
    this.goTo(this.asked.length === 1 ? this.asked[0] : this.nextOpen(0));
  }

  /** @param {number} place */
  lacksTokens(place) {
    const { values } = this.filling;
    const tokens = values[place + 1];
    if (tokens.includes(UNKNOWN) || tokens.includes(NOTHING)) return false;
    return tokens.length < (this.pile.tokens_due[values[place][0]] ?? 0);
  }

  /** @param {number} from */
  nextOpen(from) {
    const { values } = this.filling;
    const open = this.asked.filter((at) => values[at].length === 0 || this.lacksTokens(at));
    return open.find((place) => place >= from) ?? open[0] ?? null;
  }

  /** @param {number | null} place */
  goTo(place, asksTokens = place !== null && this.lacksTokens(place)) {
    const overview = this.asked.length > 1 ? this.overview(place) : null;
    if (place === null) {
      fill(this.holder, overview, soft(t("Tap a place to change it.")));
    } else {
      fill(this.holder, overview, asksTokens ? this.tokenStep(place) : this.cardStep(place));
    }
    byId("panel").scrollTop = 0;
  }

  /** @param {number} place */
  goOn(place) {
    if (this.lacksTokens(place)) this.goTo(place);
    else if (this.asked.length > 1) this.goTo(this.nextOpen(place));
    else {
      this.goTo(place);
      this.onLaid();
    }
  }

  /** @param {string} card */
  nameOf(card) {
    return this.pile.names[card] ?? card;
  }

  /** @param {number | null} current */
  overview(current) {
    const { values, lineForm } = this.filling;
    const cells = this.asked.map((place) => {
      const said = [...values[place].map((card) => this.nameOf(card)), ...values[place + 1]].join(
        " ",
      );
      const label = [element("small", {}, lineForm.blanks[place].label), ` ${said}`];
      const cell = button(label, () => this.goTo(place, false));
      cell.setAttribute("aria-current", String(place === current));
      return cell;
    });
    return element("div", { className: "places" }, cells);
  }

  /**
   * @param {number} index
   * @returns {Option[]}
   */
  optionsOf(index) {
    const { lineForm, parts } = this.filling;
    return parts.options[Number(lineForm.blanks[index].options)];
  }

  /** @param {number} place */
  cardStep(place) {
    const { values, lineForm, parts, set } = this.filling;
    const elsewhere = this.places.filter((at) => at !== place).map((at) => values[at][0]);
    /** @type {Record<"left" | "other" | "plain", HTMLElement[]>} */
    const buttons = { left: [], other: [], plain: [] };
    for (const [card, label] of this.optionsOf(place)) {
      const lay = () => {
        set(place, [card]);
        set(place + 1, this.pile.tokens_known[card] ?? []);
        this.goOn(place);
      };
      const isPlain = card === UNKNOWN || card === NO_CARD;
      const made = isPlain ? button(label, lay) : cardButton(label, parts.pictures[card], lay);
      const isLaid = card === values[place][0];
      made.setAttribute("aria-pressed", String(isLaid));
      const copies = (this.pile.left[card] ?? 0) - elsewhere.filter((each) => each === card).length;
      if (isPlain) buttons.plain.push(made);
      else buttons[copies > 0 || isLaid ? "left" : "other"].push(made);
    }
    const name = lineForm.blanks[place].label;
    const question =
      this.places.length > 1 ? t("Card in {slot}?", { slot: name }) : t("Which card?");
    const others = element("div", { className: "cards" }, buttons.other);
    return [
      this.tokenField(place),
      row(bold(question), buttons.plain),
      element("div", { className: "cards" }, buttons.left),
      folded(
        t("Any other card"),
        soft(t("These should not come now. The audit will say so.")),
        others,
      ),
    ];
  }

  /**
   * For a card that lies there already. It takes any number of tokens, too many included.
   * @param {number} place
   */
  tokenField(place) {
    const { values, lineForm, set } = this.filling;
    const blank = lineForm.blanks[place + 1];
    if (!blank.only_after.includes(values[place][0])) return null;
    return choiceField(blank, this.optionsOf(place + 1), values[place + 1], (tokens) => {
      set(place + 1, tokens);
      this.goTo(place, false);
    });
  }

  /** @param {number} place */
  tokenStep(place) {
    const { values, set } = this.filling;
    const [card] = values[place];
    const tokens = values[place + 1];
    const due = this.pile.tokens_due[card];
    const buttons = this.optionsOf(place + 1).map(([token, label]) =>
      button(label, () => {
        set(place + 1, [...tokens, token]);
        this.goOn(place);
      }),
    );
    const facts = { card: this.nameOf(card), number: tokens.length + 1, due };
    const question =
      due === 1
        ? t("Which token is on {card}?", facts)
        : t("Token {number} of {due} on {card}?", facts);
    return [row(bold(question)), element("div", { className: "row tokens" }, buttons)];
  }

  /** A card whose tokens are begun and not finished may have more. */
  markMissingTokens() {
    const { values, set } = this.filling;
    for (const place of this.places) {
      const [said, { start }] = [values[place + 1], this.filling.lineForm.blanks[place + 1]];
      const isAsStored = String(said) === String(start);
      if (this.lacksTokens(place) && !isAsStored) set(place + 1, [...said, UNKNOWN]);
    }
  }
}
