// Calling an official, and what has become of this seat's calls.

import { deliver, gamePath, hasCode, isFinal, newKey, pause, request } from "../client.js";
import { bold, button, byId, element, fill, heading, notice, paragraph, soft } from "../dom.js";
import { form, labelled, select } from "../fields.js";
import { forget, recall, remember } from "../storage.js";
import { capital, t } from "../translation.js";
import { messageOf, refInWords } from "../words.js";

/** @import { CallDecision, HistoryRow, Option, OwnCall } from "../api.js" */
/** @import { TokenSource } from "../tokens.js" */

/** @typedef {{ key: string, body: { text: string, about: string | null } }} UnsentCall */

const LONGEST_CALL = 500;
const RETRY_MS = 2000;
const ASK_AGAIN_MS = 4000;
const LISTED = t("Your call is on the officials' list.");
const HEARD = t("An official has heard your call, and is on their way.");
const WITHHELD = t(
  "The written reason waits for the game's end, since it could name a card. If you need an answer now, ask the official.",
);

/** @param {CallDecision} decision */
function decisionInWords({ words, by, reason }) {
  const why = reason === null ? WITHHELD : t("Reason: {reason}", { reason });
  return [paragraph(bold(t("{official} has decided:", { official: by })), " ", words), soft(why)];
}

/** @param {OwnCall} call */
function callItem({ text, about, heard, decisions }) {
  const waits = bold(heard ? HEARD : LISTED);
  return notice(
    decisions.length > 0 ? "ruling" : "claim",
    decisions.length > 0 ? decisions.map(decisionInWords) : paragraph(waits),
    soft(
      about
        ? t("You called about {step}: {text}", { step: refInWords(about), text })
        : t("You called: {text}", { text }),
    ),
  );
}

/**
 * The newest first.
 * @param {HistoryRow[]} rows
 * @returns {Option[]}
 */
function stepOptions(rows) {
  const steps = rows.filter((row) => row.kind === "step" && !row.taken_out_by).reverse();
  return steps.map(({ ref, words }) => [ref ?? "", `${capital(refInWords(ref ?? ""))}: ${words}`]);
}

export class Calls {
  /**
   * @param {string} gameId
   * @param {TokenSource} token
   * @param {string} seatKey Tells this seat's values in the browser's storage from another's.
   */
  constructor(gameId, token, seatKey) {
    this.path = `${gamePath(gameId)}/calls`;
    this.token = token;
    this.unsentName = `call ${seatKey}`;
    this.readName = `decisions read ${seatKey}`;
    /** @type {OwnCall[]} */
    this.calls = [];
    /** @type {HistoryRow[]} */
    this.rows = [];
    /** @type {HistoryRow | undefined} */
    this.firstRow = undefined;
    this.disputes = 0;
    this.fetches = 0;
    this.made = element("div");
    /** @type {string | null} Why the last call is not on the list. */
    this.trouble = null;
    this.words = element("textarea", { name: "text", rows: 2, maxLength: LONGEST_CALL });

    byId("call").onclick = () => this.open();
    byId("call-status").onclick = () => this.open();
    /** @type {UnsentCall | null} */
    const unsent = recall(this.unsentName);
    if (unsent) this.sendAgain(unsent);
    // That a call is heard is no line of the record, so the table's stream does not tell of it.
    setInterval(() => {
      const isUnheard = this.calls.some((call) => !call.heard && call.decisions.length === 0);
      if (isUnheard && !document.hidden) this.fetchCalls();
    }, ASK_AGAIN_MS);
  }

  /** @param {HistoryRow[]} rows All that has happened at the table. */
  update(rows) {
    this.rows = rows;
    const disputes = rows.filter(({ kind }) => kind === "claim" || kind === "ruling").length;
    // A reason that was withheld comes with the rows anew.
    const isNews = disputes !== this.disputes || rows[0] !== this.firstRow;
    [this.disputes, this.firstRow] = [disputes, rows[0]];
    if (isNews && (disputes > 0 || this.calls.length > 0)) this.fetchCalls();
  }

  async fetchCalls() {
    this.fetches += 1;
    const thisFetch = this.fetches;
    while (thisFetch === this.fetches) {
      try {
        const { calls } = await (await request(this.token(), this.path)).json();
        if (thisFetch === this.fetches) this.take(calls);
        return;
      } catch (error) {
        if (isFinal(error)) return;
        await pause(RETRY_MS);
      }
    }
  }

  /** @param {OwnCall[]} calls */
  take(calls) {
    this.calls = calls;
    fill(this.made, [...calls].reverse().map(callItem));
    if (!byId("calling").hidden) this.markRead();
    this.drawStatus();
  }

  /** Differs with each new decision. */
  get decided() {
    return this.calls.flatMap(({ decisions }) => decisions.map(({ ruling }) => ruling)).join();
  }

  markRead() {
    remember(this.readName, this.decided);
  }

  drawStatus() {
    const waiting = this.calls.filter(({ decisions }) => decisions.length === 0);
    let status = null;
    if (waiting.length > 0) status = waiting.some(({ heard }) => heard) ? HEARD : LISTED;
    if (this.decided && this.decided !== recall(this.readName)) {
      status = t("An official has answered your call. Tap to read it.");
    }
    fill(byId("call-status"), this.trouble ?? status);
    byId("call-status").hidden = !(this.trouble ?? status);
  }

  open() {
    const steps = stepOptions(this.rows);
    const moves = this.rows.filter((row) => row.player && !row.by_chance && !row.taken_out_by);
    const lastMove = moves.pop()?.ref ?? "";
    const about = select("about", [...steps, ["", t("No step in particular")]], lastMove);
    const inFull = soft(); // A closed menu cuts it short.
    const showInFull = () => fill(inFull, about.value && about.selectedOptions[0].text);
    about.onchange = showInFull;
    showInFull();
    const fields = [
      labelled(t("What is wrong? A few words will do."), this.words),
      labelled(t("About which step"), about),
      inFull,
      soft(
        t(
          "Your words go into the game's record. The others at your table can read them: at once, or when the game is over if it has hidden hands.",
        ),
      ),
    ];
    const back = button(t("Back to the table"), () => this.close());
    const callForm = form(fields, t("Call now"), (values, say) => this.call(values, say), back);
    fill(byId("calling"), heading(t("Call an official")), this.made, callForm);
    byId("calling").hidden = false;
    byId("calling").scrollTop = 0;
    this.markRead();
    this.drawStatus();
  }

  close() {
    byId("calling").hidden = true;
  }

  /**
   * @param {Record<string, string>} values
   * @param {(text: string) => void} say
   */
  async call({ text = "", about }, say) {
    // One that is still being sent keeps its key, so that it cannot be filed twice.
    const call = recall(this.unsentName) ?? { key: newKey(), body: { text, about: about ?? null } };
    await this.send(call, say);
    this.words.value = "";
    this.close();
  }

  /** @param {UnsentCall} call */
  async sendAgain(call) {
    try {
      await this.send(call, () => {});
    } catch (error) {
      this.words.value = call.body.text;
      this.trouble = t("Your call was not made. {reason}", { reason: messageOf(error) });
      this.drawStatus();
    }
  }

  /**
   * It is remembered until it is answered, so that a reload goes on sending it.
   * @param {UnsentCall} call
   * @param {(text: string) => void} say
   */
  async send(call, say) {
    remember(this.unsentName, call);
    const onWait = () => {
      this.trouble = t("Your call has not reached the officials yet. Still trying…");
      say(this.trouble);
      this.drawStatus();
    };
    /** @param {unknown} error */
    const givesUpOn = (error) => isFinal(error) || hasCode(error, "too-soon");
    try {
      /** @type {{ calls: OwnCall[] }} */
      const { calls } = await deliver(this.token, this.path, call, onWait, givesUpOn);
      this.take(calls);
    } finally {
      forget(this.unsentName);
      this.trouble = null;
      this.drawStatus();
    }
  }
}
