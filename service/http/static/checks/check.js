// A quick check. The address holds its answers, so a reload keeps them and Back takes one back.

import { addHistoryEntry, onHistoryMove, setAddress } from "../address.js";
import { ask } from "../client.js";
import { button, byId, fill, row, showMessage } from "../dom.js";
import { shieldDoubleTaps } from "../taps.js";
import {
  addressParameters,
  followSignOut,
  officialsToken,
  takeTokenFromAddress,
} from "../tokens.js";
import { capital, t } from "../translation.js";
import { messageOf } from "../words.js";
import { keepForm } from "./keep.js";
import { drawQuestion } from "./question.js";
import { answeredList, answerSoFar, wholeAnswer } from "./reply.js";

/** @import { Checked } from "../api.js" */

/**
 * @typedef {object} State
 * @property {string} name
 * @property {Record<string, string>} answers
 * @property {string} screen "answer" or "keep". Empty for the next question, while there is one.
 */

let requestsMade = 0;

/** @returns {State} */
function stateOfAddress() {
  const { check = "", screen = "", ...answers } = Object.fromEntries(addressParameters());
  return { name: check, answers, screen };
}

/**
 * Nothing changes unless the server can show it.
 * @param {State} state
 * @param {boolean} isNew Back then leads to what is shown now.
 */
async function show(state, isNew) {
  const { name, answers, screen } = state;
  requestsMade += 1;
  const thisRequest = requestsMade;
  try {
    const body = { answers };
    /** @type {Checked} */
    const checked = await ask(`/v1/checks/${encodeURIComponent(name || "?")}`, { body });
    const keeping = screen === "keep" ? await keepForm(checked, answers) : null;
    if (thisRequest !== requestsMade) return;
    if (isNew) addHistoryEntry(null);
    setAddress(`#${new URLSearchParams({ check: name, ...answers, ...(screen && { screen }) })}`);
    showMessage(byId("trouble"), null);
    byId("title").textContent = `${capital(checked.game)}: ${checked.title}`;
    if (keeping) {
      fill(byId("page"), keeping);
      fill(byId("tools"));
    } else {
      draw(state, checked);
    }
    byId("page").scrollTop = 0;
  } catch (error) {
    showMessage(byId("trouble"), capital(messageOf(error)));
  }
}

/**
 * @param {State} state
 * @param {Checked} checked
 */
function draw(state, checked) {
  /** @param {Partial<State>} changes */
  const go = (changes) => show({ ...state, screen: "", ...changes }, true);
  const answered = answeredList(checked, (key) => go({ answers: without(state, checked, key) }));
  const { question } = checked;
  if (question && state.screen !== "answer") {
    /** @param {string} value */
    const answer = (value) => go({ answers: { ...state.answers, [question.key]: value } });
    const { body, tools, field } = drawQuestion(question, answer);
    const stop =
      checked.answered.length > 1 ? button(t("Answer now"), () => go({ screen: "answer" })) : null;
    fill(byId("page"), answerSoFar(checked), body, answered);
    fill(byId("tools"), tools.length > 0 ? row(stop, tools) : null);
    field?.focus();
    return;
  }
  const tools = row(
    button(t("New check"), () => go({ answers: {} })),
    question ? button(t("Ask on"), () => go({})) : null,
    button(t("Keep it and rule"), () => go({ screen: "keep" }), "primary"),
  );
  if (answered) answered.open = checked.answer === "unknown";
  fill(byId("page"), wholeAnswer(checked), answered);
  fill(byId("tools"), tools);
}

/**
 * The answers without one, so that its question is asked again.
 * @param {State} state
 * @param {Checked} checked
 * @param {string} key
 */
function without({ answers }, checked, key) {
  const keys = checked.answered.map((each) => each.key);
  const kept = checked.answers_stand_alone ? keys : keys.slice(0, keys.indexOf(key));
  return Object.fromEntries(
    kept.filter((each) => each !== key).map((each) => [each, answers[each]]),
  );
}

shieldDoubleTaps();
takeTokenFromAddress();
followSignOut();
if (officialsToken()) {
  onHistoryMove(() => show(stateOfAddress(), false));
  show(stateOfAddress(), false);
} else {
  location.replace("/");
}
