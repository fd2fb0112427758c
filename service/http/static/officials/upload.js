// Records and spreadsheets: what was read is shown before anything is stored.

import { changeOnce } from "../changes.js";
import { ask, hasStatus, RequestError } from "../client.js";
import { bold, button, element, fill, folded, list, notice, paragraph, soft } from "../dom.js";
import { checkbox, form, input, signedForm, submitForm } from "../fields.js";
import { forgetDraft } from "../storage.js";
import { inContext, plural, t } from "../translation.js";
import { columnsForm } from "./columns.js";
import { clashOf, confirmationLines, refusalNotice, whetherItCounts } from "./outcomes.js";
import { workbenchLink } from "./sections.js";
import { PASTED_TEXT, sourceFields } from "./upload-source.js";

/** @import { Confirmation, Problem, Upload } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues, Signature } from "../fields.js" */
/** @import { Source } from "./upload-source.js" */

/**
 * Everything that is sent, for the preview and then again to store it.
 * @typedef {object} Delivery
 * @property {Source} source
 * @property {FormValues} defaults
 * @property {Map<string, string>} columns Meanings, by heading.
 * @property {Signature} [replacement]
 */

const MOST_SHOWN = 50;
const LONGEST_QUOTE = 200;
const OUTCOMES = {
  stored: t(inContext("an uploaded game", "new")),
  extended: t("adds to a stored game"),
  unchanged: t("already stored"),
  replaced: t("corrects a stored result"),
};

/** @param {number} count */
const andMore = (count) => plural("And {count} more.", "And {count} more.", { count });

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} number Counted from 1.
 */
function selectLine(area, number) {
  const lines = area.value.split("\n");
  let start = 0;
  for (const line of lines.slice(0, number - 1)) start += line.length + 1;
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
}

/**
 * @param {Problem} problem
 * @param {HTMLTextAreaElement | null} pasted Null if a file was sent.
 */
function problemItem({ line, place, message }, pasted) {
  if (place) return [bold(`${place}:`), ` ${message}`];
  if (line === undefined) return message;
  const where = t("Line {line}:", { line });
  if (!pasted) return [bold(where), ` ${message}`];
  const quote = pasted.value.split("\n")[line - 1]?.slice(0, LONGEST_QUOTE);
  const link = button(where, () => selectLine(pasted, line), "link");
  return [link, ` ${message}`, element("code", {}, quote)];
}

/**
 * @param {Problem[]} problems
 * @param {HTMLTextAreaElement | null} pasted
 */
function problemsNotice(problems, pasted) {
  const items = problems.slice(0, MOST_SHOWN).map((problem) => problemItem(problem, pasted));
  const made = notice("bad", t("Nothing was stored."), list(items));
  made.classList.add("errors");
  made.setAttribute("role", "alert");
  if (problems.length > MOST_SHOWN) made.append(andMore(problems.length - MOST_SHOWN));
  return made;
}

/** @param {Upload} upload */
function amountsOf({ games, byes }) {
  const amounts = [plural("{count:,} game", "{count:,} games", { count: games.length })];
  if (byes.length > 0)
    amounts.push(plural("{count:,} bye", "{count:,} byes", { count: byes.length }));
  return amounts;
}

/**
 * @param {Upload} upload
 * @param {string} done A sentence.
 */
function summaryOf(upload, done) {
  const notCounted = [...upload.games, ...upload.bye_results].filter(
    ({ counts }) => !counts,
  ).length;
  const warning = plural("{count} does not count.", "{count} do not count.", { count: notCounted });
  return paragraph(
    bold(done),
    notCounted > 0 ? element("span", { className: "disputed" }, ` ${warning}`) : null,
  );
}

/**
 * What does not count comes first.
 * @param {Upload} upload
 * @param {(game: Confirmation) => Child} titleOf
 */
function contentsOf({ games, bye_results: byes, remarks }, titleOf) {
  const results = [...games, ...byes].sort((a, b) => Number(a.counts) - Number(b.counts));
  const items = results.slice(0, MOST_SHOWN).map((result) => {
    if ("id" in result) return confirmationLines(result, titleOf(result));
    return [paragraph(bold(result.title)), whetherItCounts(result)];
  });
  const more = results.length - items.length;
  return [
    remarks.map((remark) => paragraph(remark)),
    list(items),
    more > 0 ? paragraph(andMore(more)) : null,
  ];
}

/**
 * @param {Upload} upload
 * @param {() => Promise<void>} store
 */
function previewNotice(upload, store) {
  const contents = contentsOf(upload, ({ title, outcome }) => `${title} (${OUTCOMES[outcome]})`);
  const notYet = soft(t("Nothing is stored yet. This is how it will be."));
  const done = t("{amounts:and} read.", { amounts: amountsOf(upload) });
  return notice("", summaryOf(upload, done), notYet, form([], t("Store it"), store), contents);
}

/** @param {Upload} upload */
function storedNotice(upload) {
  const contents = contentsOf(upload, ({ id, title }) =>
    element("a", { href: workbenchLink(id), className: "target" }, title),
  );
  const done = t("{amounts:and} stored.", { amounts: amountsOf(upload) });
  return notice("good", summaryOf(upload, done), contents);
}

/**
 * @param {Delivery} delivery
 * @param {{ preview: boolean }} options
 */
function uploadPath({ source, defaults, columns, replacement }, { preview }) {
  const query = new URLSearchParams({ ...defaults, ...replacement, name: source.name });
  query.set("replace", String(Boolean(replacement)));
  query.set("preview", String(preview));
  for (const [heading, meaning] of columns) query.append("column", `${meaning}=${heading}`);
  return `/v1/uploads?${query}`;
}

/** @param {HTMLElement} labels The fields for the tournament, round and game. */
export function uploadForm(labels) {
  const outcome = element("div");
  /** @type {Delivery["columns"]} What the user has said of this text's columns. */
  let columns = new Map();
  let fileName = "";
  let edits = 0;

  /** @param {Child} content */
  function showOutcome(content) {
    fill(outcome, content);
    made.classList.toggle("answered", outcome.hasChildNodes());
    outcome.firstElementChild?.scrollIntoView({ block: "start" });
  }

  function onEdit() {
    edits += 1;
    showOutcome(null);
  }

  /** @param {string} name Of the file. What was said of its columns holds once it is mended. */
  function onNewSource(name) {
    if (!name || name !== fileName) columns = new Map();
    fileName = name;
    onEdit();
  }

  /** @param {Delivery} delivery */
  function replacementForm(delivery) {
    const submit = (/** @type {Signature} */ replacement) => preview({ ...delivery, replacement });
    return signedForm([], t("Replace what is stored"), submit, { needsReason: true });
  }

  /**
   * Shows the ways on from a refusal, or throws it again if there are none.
   * @param {unknown} error
   * @param {Delivery} delivery
   */
  function showRefusal(error, delivery) {
    if (hasStatus(error, 409)) {
      const isReplaceable = !delivery.replacement && (clashOf(error)?.replaceable ?? true);
      const toRound = button(t("Change the round"), () =>
        labels.querySelectorAll("input")[1].select(),
      );
      return showOutcome(
        refusalNotice(error, isReplaceable ? replacementForm(delivery) : null, toRound),
      );
    }
    if (!(error instanceof RequestError)) throw error;
    const { errors, detail, columns: found, meanings } = error.problem;
    if (!errors && !found) {
      if (error.isFinal) more.open = true;
      throw error;
    }
    const pasted = delivery.source.name ? null : source.pasted;
    const problems = problemsNotice(errors ?? [{ message: detail }], pasted);
    if (!found || !meanings) return showOutcome(problems);
    const question = columnsForm(found, meanings, (chosen) => {
      columns = new Map([...columns, ...chosen]);
      return preview({ ...delivery, columns });
    });
    showOutcome([problems, notice("", question)]);
  }

  /** @param {Delivery} delivery */
  async function store(delivery) {
    try {
      const path = uploadPath(delivery, { preview: false });
      showOutcome(storedNotice(await changeOnce(path, { file: delivery.source.bytes })));
      forgetDraft(PASTED_TEXT);
    } catch (error) {
      showRefusal(error, delivery);
    }
  }

  /** @param {Delivery} delivery */
  async function preview(delivery) {
    const editsBefore = edits;
    try {
      const path = uploadPath(delivery, { preview: true });
      /** @type {Upload} */
      const upload = await ask(path, { file: delivery.source.bytes });
      if (edits === editsBefore) showOutcome(previewNotice(upload, () => store(delivery)));
    } catch (error) {
      if (edits === editsBefore) showRefusal(error, delivery);
    }
  }

  /** @param {FormValues} values */
  async function read({ corrects, ...defaults }) {
    showOutcome(null);
    const delivery = { source: await source.read(), defaults, columns };
    if (corrects) showOutcome(notice("", replacementForm(delivery)));
    else await preview(delivery);
  }

  const source = sourceFields(onNewSource, () => submitForm(made));
  const more = folded(
    t("Byes and corrections"),
    input(t("Points for a bye"), "bye"),
    checkbox(t("It corrects results that are stored"), "corrects"),
  );
  const made = form([labels, source.fields, more], t("Read it"), read);
  made.oninput = onEdit;
  return [made, outcome];
}
