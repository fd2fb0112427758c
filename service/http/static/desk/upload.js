// Records and spreadsheets: what was read is shown before anything is stored.

import { ask } from "../client.js";
import { button, counted, element, fill, folded, form, input, labelled, line, list, notice, row } from "../dom.js";
import { gameField } from "./new.js";
import { workbench } from "./sections.js";

const SHOWN = 50;
const OUTCOMES = { stored: "new", extended: "adds to a stored game", unchanged: "already stored", replaced: "takes the place of a stored game" };

function errorList(errors, text, onLine) {
  const lines = text.split(/\r\n?|\n/);
  const items = errors.slice(0, SHOWN).map(({ line: number, place, message }) => [
    place || !text ? element("b", {}, `${place ?? `Line ${number}`}:`) : button(`Line ${number}:`, () => onLine(number), "link"),
    ` ${message}`,
    !place && element("code", {}, lines[number - 1]?.slice(0, 200)),
  ]);
  return element("div", { className: "notice bad errors", role: "alert" }, "Nothing was stored.", list(items), errors.length > SHOWN && `And ${errors.length - SHOWN} more.`);
}

function whatWasRead({ games, byes, remarks }, stored) {
  const told = games.slice(0, SHOWN).map(({ id, title, totals, outcome }) =>
    [stored ? element("a", { href: workbench(id) }, title) : element("b", {}, title), `: ${totals}`, !stored && ` (${OUTCOMES[outcome]})`]);
  return [
    line(element("b", {}, `${counted(games.length, "game")}${byes.length ? ` and ${counted(byes.length, "bye")}` : ""} ${stored ? "stored" : "read"}.`)),
    remarks.map((remark) => line(remark)),
    list([...told, ...byes.slice(0, SHOWN).map((name) => `${name} has a bye`)]),
    games.length > SHOWN && line(`And ${games.length - SHOWN} more games.`),
  ];
}

export function uploadForm() {
  const text = element("textarea", { rows: 6, spellcheck: false, autocapitalize: "off" });
  const chooser = element("input", { type: "file" });
  const outcome = element("div", {});
  const report = (...parts) => {
    fill(outcome, parts);
    outcome.scrollIntoView({ block: "nearest" });
  };
  const selectLine = (number) => {
    const lines = text.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, own) => sum + own.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  };
  const fields = [
    labelled("A record, or cells copied from a spreadsheet", text),
    labelled("Or a file: a record, .csv, .tsv, .xlsx or .ods", chooser),
    folded("What a spreadsheet leaves out",
      row(gameField([["", "As the sheet says"]]), input("Points for a bye", "bye")), row(input("Tournament", "tournament"), input("Stage", "stage"))),
    folded("It corrects games that are stored", row(input("Your name", "by"), input("Reason", "reason"))),
  ];
  const made = form(fields, "Read it", async (values) => {
    const file = chooser.files[0] ?? new File([text.value], "");
    if (!file.size) throw new Error("Paste a text, or choose a file that is not empty.");
    const replace = `${"by" in values || "reason" in values}`;
    const send = (preview) => ask(`/v1/uploads?${new URLSearchParams({ ...values, name: file.name, replace, preview })}`, { file });
    try {
      const read = await send("true");
      report(notice("", whatWasRead(read, false)[0], form([], "Store it", async () => report(notice("good", whatWasRead(await send("false"), true)))), whatWasRead(read, false).slice(1)));
    } catch (error) {
      fill(outcome);
      const [leftOut, corrects] = made.querySelectorAll("details");
      if (error.problem?.errors) return report(errorList(error.problem.errors, chooser.files[0] ? "" : text.value, selectLine));
      (error.status === 409 ? corrects : leftOut).open = true;
      throw error;
    }
  });
  made.oninput = () => fill(outcome);
  return [made, outcome];
}
