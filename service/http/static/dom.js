// Finding and building elements.

import { inContext, t } from "./translation.js";

/** @typedef {Node | string | null | undefined | Child[]} Child Empty ones are left out. */
/** @typedef {{ [name: `aria-${string}` | `data-${string}`]: string }} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byIdOfType(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new TypeError(`The page has no ${type.name} with the id ${id}.`);
}

/** @param {string} id */
export const byId = (id) => byIdOfType(id, HTMLElement);

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return child ? [child] : [];
}

/**
 * Text only ever becomes text nodes, so a name cannot become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Attributes} [properties]
 * @param {Child[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (/^(aria-|data-|role$)/.test(name)) made.setAttribute(name, String(value));
    else Reflect.set(made, name, value);
  }
  made.append(...flatten(children));
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...flatten(children));
}

/** @param {string} html Drawn, and escaped, by the server. */
export function serverHtml(html, className = "") {
  return element("div", { className, innerHTML: html });
}

/** @param {Child[]} children */
export const paragraph = (...children) => element("p", {}, children);

/** @param {Child[]} children */
export const soft = (...children) => element("p", { className: "soft" }, children);

/** @param {Child[]} children */
export const bold = (...children) => element("b", {}, children);

/** @param {Child[]} children */
export const row = (...children) => element("div", { className: "row" }, children);

/** @param {string} text */
export const heading = (text) => element("h2", {}, text);

/** @param {string | null} ref */
export function refLabel(ref) {
  const label = ref === "result" ? t(inContext("of a game", "result")) : ref;
  return element("span", { className: "ref" }, `${label} `);
}

/**
 * @param {"" | "good" | "bad" | "ruling" | "claim" | "review"} tone
 * @param {Child[]} children
 */
export function notice(tone, ...children) {
  return element("div", { className: `notice ${tone}` }, children);
}

/**
 * Null if there are no items.
 * @param {Child[]} items
 */
export function list(items) {
  if (items.length === 0) return null;
  const rows = items.map((item) => element("li", {}, item));
  return element("ul", {}, rows);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function folded(title, ...children) {
  return element("details", {}, element("summary", {}, title), children);
}

/**
 * Null if there are no items.
 * @param {string} title
 * @param {Child[]} items
 */
export function foldedList(title, items) {
  return items.length > 0 ? folded(title, list(items)) : null;
}

/**
 * While `work` waits for the server, a further tap does nothing.
 * @param {Child} label
 * @param {() => unknown} work
 */
export function button(label, work, className = "") {
  const made = element("button", { type: "button", className }, label);
  made.onclick = async () => {
    if (made.hasAttribute("aria-busy")) return;
    const result = work();
    if (!(result instanceof Promise)) return;
    made.setAttribute("aria-busy", "true");
    await result.finally(() => made.removeAttribute("aria-busy"));
  };
  return made;
}

/**
 * Shows the text and scrolls to it. Null hides the holder.
 * @param {HTMLElement} holder
 * @param {string | null} text
 */
export function showMessage(holder, text) {
  holder.textContent = text ?? "";
  holder.hidden = !text;
  if (text) holder.scrollIntoView({ block: "nearest" });
}
