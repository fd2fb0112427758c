// One question of a check, with its answers as buttons.

import { currentAddress } from "../address.js";
import { button, element, fill, heading, serverHtml, soft } from "../dom.js";
import { form, labelled } from "../fields.js";
import { inTab } from "../storage.js";
import { inContext, plural, t } from "../translation.js";

/** @import { CheckOption, CheckQuestion } from "../api.js" */

/** @typedef {(value: string) => Promise<void>} OnAnswer */

const DONT_KNOW = "?";
const NONE = "none";
const CHOSEN = "official's chosen cards";
const NUMBER_OR_SPACE = /^(-?\d|centre$)/;

/**
 * @param {CheckQuestion} question
 * @param {OnAnswer} answer
 */
export function drawQuestion(question, answer) {
  const { options, numbers, several } = question;
  const tools = question.can_be_unknown ? [button(t("Don't know"), () => answer(DONT_KNOW))] : [];
  const title = heading(question.text);
  if (several) {
    const { buttons, done } = severalOptions(options, answer);
    const hint = soft(t("Tap each one. Tap again for a second copy, or to take it out."));
    return { body: [title, hint, buttons], tools: [...tools, done], field: null };
  }
  inTab.remove(CHOSEN); // They were of a check that has been given up.
  const buttons = inGroups(options, (option) => optionButton(option, () => answer(option.value)));
  if (!numbers || options.some(({ picture }) => picture))
    return { body: [title, buttons], tools, field: null };
  const { made, field } = numberForm(numbers, options.length > 0, answer);
  return { body: [title, buttons, made], tools, field: options.length > 0 ? null : field };
}

/**
 * @param {CheckOption} option
 * @param {() => unknown} onTap
 */
function optionButton({ label, picture }, onTap) {
  if (!picture) return button(label, onTap);
  const made = button([...serverHtml(picture).children], onTap, "pictured");
  made.title = label;
  made.setAttribute("aria-label", label);
  return made;
}

/**
 * @param {CheckOption[]} options
 * @param {(option: CheckOption) => HTMLElement} draw
 */
function inGroups(options, draw) {
  /** @type {CheckOption[][]} */
  const groups = [];
  for (const option of options) {
    const last = groups[groups.length - 1];
    if (last?.[0].group === option.group) last.push(option);
    else groups.push([option]);
  }
  return groups.map((group) => {
    const buttons = element("div", { className: `options ${layoutOf(group)}` }, group.map(draw));
    return element("div", {}, group[0].group && element("h3", {}, group[0].group), buttons);
  });
}

/** @param {CheckOption[]} group */
function layoutOf(group) {
  if (group.every(({ value }) => NUMBER_OR_SPACE.test(value))) return "short";
  return group.some(({ picture }) => picture) ? "cards" : "";
}

/**
 * @param {CheckOption[]} options
 * @param {OnAnswer} answer
 */
function severalOptions(options, answer) {
  // They outlast a reload, under the address of this very question.
  const [address, draft] = JSON.parse(inTab.get(CHOSEN) ?? "[]");
  /** @type {string[]} */
  let chosen = address === currentAddress() ? draft : [];
  function submit() {
    inTab.remove(CHOSEN);
    return answer(chosen.join(",") || NONE);
  }
  const done = button(doneLabel(0), submit, "primary");
  const buttons = inGroups(options, (option) => {
    const badge = element("b", { className: "times", hidden: true });
    const timesChosen = () => chosen.filter((value) => value === option.value).length;
    function showChoice() {
      made.setAttribute("aria-pressed", String(timesChosen() > 0));
      badge.hidden = timesChosen() === 0;
      fill(badge, `${timesChosen()}×`);
      fill(done, doneLabel(chosen.length));
    }
    const made = optionButton(option, () => {
      const times = (timesChosen() + 1) % (option.most + 1);
      chosen = chosen
        .filter((value) => value !== option.value)
        .concat(Array(times).fill(option.value));
      inTab.set(CHOSEN, JSON.stringify([currentAddress(), chosen]));
      showChoice();
    });
    made.append(badge);
    showChoice();
    return made;
  });
  return { buttons, done };
}

/** @param {number} count */
function doneLabel(count) {
  if (count === 0) return t(inContext("no cards", "None"));
  return plural("Done: {count} card", "Done: {count} cards", { count });
}

/**
 * @param {[number, number]} range
 * @param {boolean} hasButtons
 * @param {OnAnswer} answer
 */
function numberForm([least, most], hasButtons, answer) {
  const field = element("input", { type: "number", step: "1", required: true });
  Object.assign(field, { min: least, max: most });
  if (least >= 0) field.inputMode = "numeric"; // An iPhone's digits have no minus.
  const label = labelled(hasButtons ? t("Another number") : t("The number"), field);
  const made = form(label, t(inContext("question", "Next")), () =>
    answer(String(field.valueAsNumber)),
  );
  made.className = "typed-number";
  return { made, field };
}
