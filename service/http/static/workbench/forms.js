// Any line, legal or not, as blanks to fill in. The server says which blanks there are.

import { button, element, fill, form, labelled, row, select } from "../dom.js";
import { back, item, showPanel } from "./bench.js";

const FEW = 14; // so many options are buttons, and more are a list

const isAsked = (blanks, values, n) => !blanks[n].only_after.length || blanks[n].only_after.includes(values[n - 1][0]);

function lineOf({ head, joiner, blanks }, values) {
  const parts = blanks.map((blank, n) => {
    if (!isAsked(blanks, values, n)) return "";
    if (values[n].length) return blank.written.replace("{}", () => values[n].join(blank.many));
    if (blank.empty === null) throw new Error(`“${blank.label}” is still open.`);
    return blank.empty;
  });
  return head + parts.filter((part) => part.trim()).join(joiner);
}

function field(blank, options, values, changed) {
  if (!options) {
    const oninput = ({ target }) => changed(target.value ? [target.value] : [], false);
    return labelled(blank.label, element("input", { type: "number", step: 1, value: values[0] ?? "", oninput }));
  }
  const labelOf = (value) => options.find(([own]) => own === value)?.[1] ?? value;
  const clears = (value) => !value || (values[0] === value && blank.empty !== null); // a second tap, unless it must be filled
  const add = (value) => changed(blank.many ? [...values, value] : clears(value) ? [] : [value], true);
  const taken = blank.many && values.length > 0 && row(values.map((value, n) =>
    button(`${labelOf(value)} ✕`, () => changed(values.filter((_, other) => other !== n), true), "picked-choice")));
  if (options.length > FEW || options.some(([, label]) => label.length > 30)) {
    const menu = select("", [["", blank.many ? "Add…" : "–"], ...options], blank.many ? "" : values[0]);
    menu.onchange = () => add(menu.value);
    return [labelled(blank.label, menu), taken];
  }
  const buttons = options.map(([value, label]) => button(label, () => add(value), !blank.many && values[0] === value ? "primary" : ""));
  return element("fieldset", {}, element("legend", {}, blank.label), row(buttons), taken);
}

// With a `spot`, only its blanks are shown. `done` gets null for a declaration with nothing in it.
export function openForm(shape, lists, done, { spot = "", values: earlier = null } = {}) {
  const { blanks } = shape;
  const values = earlier ? [...earlier] : blanks.map(({ start, many }) => (!start ? [] : many ? start.split(many) : [start]));
  const places = blanks.map(() => element("div", {}));
  const draw = (n) => {
    places[n].hidden = !isAsked(blanks, values, n) || (spot !== "" && blanks[n].spot !== spot);
    fill(places[n], field(blanks[n], lists[blanks[n].options], values[n], (own, visibly) => {
      values[n] = own;
      if (visibly) for (const other of [n, n + 1]) if (other < blanks.length) draw(other);
    }));
  };
  for (const n of blanks.keys()) draw(n);
  const submit = () => {
    const nothing = shape.kind === "seen" && values.every((own) => !own.length);
    return done(nothing ? null : { text: lineOf(shape, values), title: shape.title, values });
  };
  showPanel(shape.title, form(places, "Done", submit, back()));
}

export function chooseForm(title, { forms, options }, kinds, done) {
  const shapes = forms.filter(({ kind }) => kinds.includes(kind));
  showPanel(title, shapes.map((shape) => item(shape.title, "", () => openForm(shape, options, done))), back());
}
