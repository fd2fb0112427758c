// A real table's next move. The server asks, and only the recorder answers.

import { ask } from "../client.js";
import { bold, byId, element, fill, notice, soft } from "../dom.js";
import { labelled } from "../fields.js";
import { chosenMove, markSpots } from "../picker.js";
import { inContext, t } from "../translation.js";
import { cardButton } from "./card-fields.js";
import { action, showingErrors } from "./controls.js";
import { draftHere, keepDraftHere } from "./drafts.js";
import { addLines } from "./recorder.js";
import { reload, seatPath, shown } from "./view.js";

/** @import { AskedLine, Asking, MoveAnswer } from "../api.js" */
/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Said
 * @property {string[]} keys Of the answers so far.
 * @property {string[]} spots Of the last tap on the board. It may answer a later question.
 */

const OTHER_PLAYER = "who:other";
const UNKNOWN_STEP = "step:?";
const DRAFT = "move";
const MOVED_ON = t("The game was changed elsewhere. This is the game as it now stands.");

export class MoveQuestions {
  /**
   * @param {Asking} first
   * @param {{ caption: Child, tools: Child }} atRest What the dock holds until an answer is given.
   */
  constructor(first, atRest) {
    this.first = first;
    this.atRest = atRest;
    this.asking = first;
    /** @type {Said} */
    this.said = { keys: [], spots: [] };
    this.requestsMade = 0;
    /** It leaves the page when the workbench is drawn anew. */
    this.holder = element("div", { className: "picker" });
    this.faults = element("div");
    fill(byId("moves"), this.holder);
    this.draw();
    /** @type {Said | undefined} */
    const draft = draftHere(DRAFT);
    if (draft) showingErrors(() => this.say(draft));
  }

  get isAtRest() {
    return this.said.keys.length + this.said.spots.length === 0;
  }

  /** @param {string[]} spots The innermost first. */
  async tap(spots) {
    if (!this.holder.isConnected || spots.length === 0) return;
    await this.say({ keys: this.said.keys, spots });
  }

  /** @param {string} key */
  answer(key) {
    return this.say({ ...this.said, keys: [...this.said.keys, key] });
  }

  startAgain() {
    return this.say({ keys: [], spots: [] });
  }

  /** @param {Said} said */
  async say({ keys, spots }) {
    this.requestsMade += 1;
    const thisRequest = this.requestsMade;
    const isLatest = () => thisRequest === this.requestsMade && this.holder.isConnected;
    // Until the next question comes, no button may answer the old one or add the old line.
    for (const old of document.querySelectorAll("#moves button, #tools .primary")) {
      old.setAttribute("disabled", "");
    }
    try {
      const asking = await this.fetch([...keys, ...spots]);
      if (!(asking && isLatest())) return;
      const answered = asking.answered.map(({ key }) => key);
      this.asking = asking;
      this.said = {
        keys: [...keys.filter((key) => key === OTHER_PLAYER), ...answered],
        spots: spots.filter((spot) => !answered.includes(spot)),
      };
      keepDraftHere(DRAFT, this.isAtRest ? undefined : this.said);
    } finally {
      if (isLatest()) this.draw();
    }
  }

  /**
   * @param {string[]} said
   * @param {number | null} amount
   */
  async fetch(said, amount = null) {
    if (said.length === 0) return this.first;
    /** @type {{ receipt: string, asking: Asking | null }} */
    const { receipt, asking } = await ask(seatPath("question"), { body: { said, amount } });
    if (receipt === shown().outline.receipt) return asking;
    await reload({ at: "end", news: notice("bad", MOVED_ON) });
    return null;
  }

  draw(unfolded = false) {
    const { answered, question, line } = this.asking;
    const soFar = line ? null : soft(answered.map(({ label }) => label).join(" · "));
    fill(byId("caption"), this.isAtRest ? this.atRest.caption : soFar);
    fill(this.holder, question && this.question(question, unfolded));
    fill(this.faults, line?.faults.map(faultNotice));
    if (line) this.holder.append(chosenMove(line), this.faults);
    const tools = line ? this.confirmation(line) : this.tools();
    fill(byId("tools"), element("div", { className: "row asides" }, tools));
    const possible = question?.answers.filter(({ illegal }) => !illegal).map(({ key }) => key);
    markSpots(byId("board"), [...this.said.keys, ...this.said.spots], possible ?? []);
  }

  takeBackLastAnswer() {
    return this.say({ keys: this.said.keys.slice(0, -1), spots: [] });
  }

  /**
   * @param {{ text: string, answers: MoveAnswer[] }} question
   * @param {boolean} unfolded
   */
  question({ text, answers }, unfolded) {
    const usual = answers.filter(({ folded }) => !folded);
    const offered = unfolded ? [...usual, ...answers.filter(({ folded }) => folded)] : usual;
    const buttons = offered.map((answer) => this.answerButton(answer));
    if (offered.length < answers.length) buttons.push(action(t("More…"), () => this.draw(true)));
    const legend = offered.some(({ illegal }) => illegal) ? t("Dashed: against the rules.") : "";
    const heading = element(
      "p",
      {},
      bold(text),
      " ",
      element("small", { className: "soft" }, legend),
    );
    // The cards of one gift have the same answers, and two quick taps give two of a colour.
    const labels = offered.map(({ label }) => label).join();
    const group = { "data-tap-group": `${shown().outline.receipt} ${labels}` };
    return element("div", { className: "row choices asked", ...group }, heading, buttons);
  }

  /** @param {MoveAnswer} answer */
  answerButton({ key, label, picture, illegal }) {
    const answer = () => this.answer(key);
    const made = picture
      ? cardButton(label, picture, () => showingErrors(answer))
      : action(label, answer);
    // The stylesheet underlines a colour's name in that colour. Its key is "red" or "card 1:red".
    made.dataset.word = key.split(":").pop();
    if (illegal) {
      made.classList.add("illegal");
      made.title = t("Against the rules");
    }
    return made;
  }

  tools() {
    const { answered, names_the_player: namesThePlayer } = this.asking;
    const other = namesThePlayer && answered.length === 0;
    const otherPlayer = other ? action(t("Somebody else"), () => this.answer(OTHER_PLAYER)) : null;
    const unknown = () => this.say({ keys: [...this.said.keys, UNKNOWN_STEP], spots: [] });
    if (this.isAtRest) return [otherPlayer, action(t("Don't know"), unknown), this.atRest.tools];
    return [
      action(t("Back"), () => this.takeBackLastAnswer()),
      otherPlayer,
      this.said.keys.includes(UNKNOWN_STEP) ? null : action(t("The move is not known"), unknown),
      action(t("Cancel"), () => this.startAgain()),
    ];
  }

  /**
   * The button that adds the move and, if the move has a sum, a field for what was really paid.
   * @param {AskedLine} line
   */
  confirmation({ text, sum_word: sumWord }) {
    const sum = element("input", { type: "number", min: "0", inputMode: "numeric" });
    sum.value = draftHere(text) ?? "";
    sum.oninput = () => {
      keepDraftHere(text, sum.value);
      showingErrors(() => this.showFaultsWith(sum));
    };
    if (sum.value) showingErrors(() => this.showFaultsWith(sum));
    const add = async () => {
      if (!sum.reportValidity()) return;
      await addLines([sum.value ? `${text} ${sumWord} ${sum.value}` : text]);
    };
    const label = sumWord === "paid" ? t("£ really paid, if seen") : t("£ really got, if seen");
    return [
      sumWord ? labelled(label, sum) : null,
      action(t("Back"), () => this.takeBackLastAnswer()),
      action(t(inContext("write a move down", "Add")), add, "primary"),
    ];
  }

  /**
   * Only the faults are drawn anew, so the field keeps its focus.
   * @param {HTMLInputElement} sum
   */
  async showFaultsWith(sum) {
    const typed = sum.value;
    const amount = typed && sum.validity.valid ? Number(typed) : null;
    const asking = await this.fetch([...this.said.keys, ...this.said.spots], amount);
    if (asking?.line && sum.isConnected && sum.value === typed) {
      fill(this.faults, asking.line.faults.map(faultNotice));
    }
  }
}

/** @param {string} fault */
const faultNotice = (fault) => notice("bad", bold(t("Against the rules."), " "), fault);
