// Sentences in the page's language. The one-file replay and the service's pages share this script.
//
// Templates are written as in domain/messages.py, and come from the same catalogue. These formats
// are known here: `and`, `or`, `commas`, `sentences`, `capital`, `,`, `.2f` and `.0%`.

/** @typedef {Record<string, unknown>} Facts */

export const pageLanguage = document.documentElement.lang;

/** @type {{ templates: Record<string, string | string[]>, plural_forms: number[] }} */
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "");
const translations = new Map(Object.entries(catalogue.templates));
const AFTER_CONTEXT = "\x04";
const PLACEHOLDER = /(\{\w+(?::[^{}]*)?\})/;

/**
 * With the language's own signs. A half is rounded as in `toFixed`.
 * @param {number} value
 * @param {string} format
 */
export function figure(value, format = "") {
  const [, grouped, digits, kind] = /^(,?)(?:\.(\d)([f%]))?$/.exec(format) ?? [];
  return value.toLocaleString(pageLanguage, {
    style: kind === "%" ? "percent" : "decimal",
    useGrouping: Boolean(grouped),
    minimumFractionDigits: Number(digits ?? 0),
    maximumFractionDigits: Number(digits ?? 6),
  });
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {unknown[]} items
 * @param {"and" | "or"} conjunction
 * @returns {string}
 */
export function listed(items, conjunction = "and") {
  const most = items.slice(0, -1);
  const last = items[items.length - 1];
  if (most.length === 0) return String(last ?? "");
  if (conjunction === "or") return t("{most:commas} or {last}", { most, last });
  return t("{most:commas} and {last}", { most, last });
}

/**
 * @param {unknown} fact
 * @param {string} format
 * @returns {string | Node}
 */
function writtenFact(fact, format) {
  if (fact instanceof Node) return fact;
  if (typeof fact === "number") return figure(fact, format);
  if (!Array.isArray(fact)) return format === "capital" ? capital(String(fact)) : String(fact);
  if (format === "and" || format === "or") return listed(fact, format);
  return fact.join(format === "sentences" ? " " : ", ");
}

/**
 * @param {string} text
 * @param {Facts} facts
 */
function filledParts(text, facts) {
  return text.split(PLACEHOLDER).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, format = ""] = part.slice(1, -1).split(":");
    return writtenFact(facts[name], format);
  });
}

/**
 * A sentence with elements among its facts, such as a link or a bold name, as children to append.
 * @param {string} template
 * @param {Facts} facts
 */
export function tParts(template, facts) {
  const text = translations.get(template) ?? template.slice(template.indexOf(AFTER_CONTEXT) + 1);
  return filledParts(String(text), facts);
}

/**
 * @param {string} template One literal, or `inContext` of two, so that it is found.
 * @param {Facts} facts
 */
export const t = (template, facts = {}) => tParts(template, facts).join("");

/**
 * @param {string} one
 * @param {string} many
 * @param {Facts & { count: number }} facts
 */
export function plural(one, many, facts) {
  const count = Number.isInteger(facts.count) ? Math.abs(facts.count) : 2;
  const forms = translations.get(one);
  if (!Array.isArray(forms)) return filledParts(count === 1 ? one : many, facts).join("");
  const form = catalogue.plural_forms[count < 100 ? count : 100 + (count % 100)];
  return filledParts(forms[form], facts).join("");
}

/**
 * Marks a template whose English has two meanings: `t(inContext("verb", "Place"))`.
 * @param {string} context
 * @param {string} template
 */
export const inContext = (context, template) => context + AFTER_CONTEXT + template;
