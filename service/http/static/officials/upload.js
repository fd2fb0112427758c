// Records and spreadsheets: what was read is shown before anything is stored.

import { changeOnce } from "../changes.js";
import { ask, hasStatus, RequestError } from "../client.js";
import { bold, button, element, fill, folded, list, notice, paragraph, row } from "../dom.js";
import { form, input, labelled } from "../fields.js";
import { counted } from "../words.js";
import { gameField } from "./game-field.js";
import { workbenchLink } from "./sections.js";

/** @import { Problem, Upload } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../fields.js" */

const MOST_SHOWN = 50;
const LONGEST_QUOTE = 200;
const OUTCOMES = {
  stored: "new",
  extended: "adds to a stored game",
  unchanged: "already stored",
  replaced: "takes the place of a stored game",
};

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
  if (!pasted) return [bold(`Line ${line}:`), ` ${message}`];
  const quote = pasted.value.split("\n")[line - 1]?.slice(0, LONGEST_QUOTE);
  const link = button(`Line ${line}:`, () => selectLine(pasted, line), "link");
  return [link, ` ${message}`, element("code", {}, quote)];
}

/**
 * @param {Problem[]} problems
 * @param {HTMLTextAreaElement | null} pasted
 */
function problemsNotice(problems, pasted) {
  const items = problems.slice(0, MOST_SHOWN).map((problem) => problemItem(problem, pasted));
  const made = notice("bad", "Nothing was stored.", list(items));
  made.classList.add("errors");
  made.setAttribute("role", "alert");
  if (problems.length > MOST_SHOWN) made.append(`And ${problems.length - MOST_SHOWN} more.`);
  return made;
}

/** @param {Upload} upload */
function amountOf({ games, byes }) {
  if (byes.length === 0) return counted(games.length, "game");
  return `${counted(games.length, "game")} and ${counted(byes.length, "bye")}`;
}

/**
 * @param {Upload} upload
 * @param {(game: Upload["games"][number]) => Child} describe
 */
function contentsOf({ games, byes, remarks }, describe) {
  const gameItems = games.slice(0, MOST_SHOWN).map(describe);
  const byeItems = byes.slice(0, MOST_SHOWN).map((name) => `${name} has a bye`);
  const parts = [remarks.map((remark) => paragraph(remark)), list([...gameItems, ...byeItems])];
  if (games.length > MOST_SHOWN)
    parts.push([paragraph(`And ${games.length - MOST_SHOWN} more games.`)]);
  return parts;
}

/**
 * @param {Upload} upload
 * @param {() => Promise<void>} store
 */
function previewNotice(upload, store) {
  const contents = contentsOf(upload, ({ title, totals, outcome }) => [
    bold(title),
    `: ${totals} (${OUTCOMES[outcome]})`,
  ]);
  const summary = paragraph(bold(`${amountOf(upload)} read.`));
  return notice("", summary, form([], "Store it", store), contents);
}

/** @param {Upload} upload */
function storedNotice(upload) {
  const contents = contentsOf(upload, ({ id, title, totals }) => [
    element("a", { href: workbenchLink(id) }, title),
    `: ${totals}`,
  ]);
  return notice("good", paragraph(bold(`${amountOf(upload)} stored.`)), contents);
}

/**
 * @param {File} file
 * @param {FormValues} values
 * @param {{ preview: boolean }} options
 */
function uploadPath(file, values, { preview }) {
  const replace = "by" in values || "reason" in values;
  const query = { ...values, name: file.name, replace: String(replace), preview: String(preview) };
  return `/v1/uploads?${new URLSearchParams(query)}`;
}

export function uploadForm() {
  const pasted = element("textarea", { rows: 6, spellcheck: false, autocapitalize: "off" });
  const chooser = element("input", { type: "file" });
  const defaults = folded(
    "What a spreadsheet leaves out",
    row(gameField([["", "As the sheet says"]]), input("Points for a bye", "bye")),
    row(input("Tournament", "tournament"), input("Stage", "stage")),
  );
  const correction = folded(
    "It corrects games that are stored",
    row(input("Your name", "by"), input("Reason", "reason")),
  );
  const outcome = element("div");

  /** @param {Child} content */
  function showOutcome(content) {
    fill(outcome, content);
    outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {FormValues} values */
  async function read(values) {
    const chosenFile = chooser.files?.[0];
    const file = chosenFile ?? new File([pasted.value], "");
    if (file.size === 0) throw new Error("Paste a text, or choose a file that is not empty.");
    const store = async () => {
      showOutcome(
        storedNotice(await changeOnce(uploadPath(file, values, { preview: false }), { file })),
      );
    };
    try {
      /** @type {Upload} */
      const upload = await ask(uploadPath(file, values, { preview: true }), { file });
      showOutcome(previewNotice(upload, store));
    } catch (error) {
      if (error instanceof RequestError && error.problem.errors) {
        showOutcome(problemsNotice(error.problem.errors, chosenFile ? null : pasted));
        return;
      }
      fill(outcome);
      // Unfold the fields that can mend it.
      if (hasStatus(error, 409)) correction.open = true;
      else defaults.open = true;
      throw error;
    }
  }

  const fields = [
    labelled("A record, or cells copied from a spreadsheet", pasted),
    labelled("Or a file: a record, .csv, .tsv, .xlsx or .ods", chooser),
    defaults,
    correction,
  ];
  const made = form(fields, "Read it", read);
  made.oninput = () => fill(outcome);
  return [made, outcome];
}
