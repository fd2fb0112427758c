// Building and updating elements.

/** @type {(id: string) => any} The page decides which kind of element an id is. */
export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// Text only ever becomes text nodes, so a name cannot become markup.
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (/^(aria-|data-|role$)/.test(name)) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...present(children));
  return made;
}

export const fill = (parent, ...children) => parent.replaceChildren(...present(children));
export const drawn = (html, className = "") => element("div", { className, innerHTML: html }); // escaped by the server
export const line = (...children) => element("p", {}, children);
export const soft = (...children) => element("p", { className: "soft" }, children);
export const row = (...children) => element("div", { className: "row" }, children);
export const notice = (tone, ...children) => element("div", { className: `notice ${tone}` }, children);
export const list = (items) => items.length > 0 && element("ul", {}, items.map((item) => element("li", {}, item)));
export const folded = (title, ...children) => element("details", {}, element("summary", {}, title), children);
export const button = (label, onclick, className = "") => element("button", { type: "button", onclick, className }, label);
export const labelled = (text, field) => element("label", { className: "field" }, text, field);
export const input = (label, name, more = {}) => labelled(label, element("input", { name, ...more }));
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const placeOf = ({ tournament, stage, table }) => [tournament, stage, table && `table ${table}`].filter(Boolean).join(", ");

/** @param {string[][]} options Each value, with its label. */
export function select(name, options, chosen = "") {
  const own = options.map(([value, label]) => element("option", { value, selected: value === chosen }, label ?? value));
  return element("select", { name }, own);
}

export const tick = (type, name, value, checked, ...label) =>
  element("label", { className: "tick" }, element("input", { type, name, value, checked }), element("span", {}, label));

export function tell(place, text) {
  place.textContent = text ?? "";
  place.hidden = !text;
  if (text) place.scrollIntoView({ block: "nearest" });
}

// Its error stands right above its button, and a second tap cannot send it twice.
export function form(fields, action, work, ...otherButtons) {
  const trouble = element("p", { className: "notice bad", role: "alert", hidden: true });
  const send = element("button", { className: "primary" }, action);
  const made = element("form", {}, fields, trouble, row(send, otherButtons));
  const say = (text) => {
    tell(trouble, text);
    if (text) send.scrollIntoView({ block: "nearest" });
  };
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (send.disabled) return;
    send.disabled = true;
    say(null);
    const typed = [...new FormData(made)].filter(([, value]) => typeof value !== "string" || value.trim());
    try {
      await work(Object.fromEntries(typed), say);
      say(null);
    } catch (error) {
      say(error.message);
    }
    send.disabled = false;
  };
  return made;
}

// Only children whose data has changed are made anew, so scroll, focus and open sections stay.
export function update(parent, items, keyOf, make) {
  const old = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  items.forEach((item, place) => {
    const [key, data] = [keyOf(item), JSON.stringify(item)];
    let child = old.get(key);
    old.delete(key);
    if (child?.shows !== data) {
      const made = Object.assign(make(item), { shows: data });
      made.dataset.key = key;
      if (child) takeOver(child, made);
      child = made;
    }
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
  for (const gone of old.values()) gone.remove();
}

function takeOver(old, made) {
  const nameOf = (node) => node.dataset.name ?? node.firstChild?.textContent;
  const open = [...old.querySelectorAll("details[open]")].map(nameOf);
  const focused = old.contains(document.activeElement) && nameOf(document.activeElement);
  for (const details of made.querySelectorAll("details")) details.open = open.includes(nameOf(details));
  old.replaceWith(made);
  const again = [...made.querySelectorAll("a, button, summary")].find((node) => nameOf(node) === focused);
  again?.focus({ preventScroll: true });
}

export function copy(text) {
  // The newer way to the clipboard needs TLS, which a hall's own network may lack.
  const field = document.body.appendChild(element("input", { className: "said", readOnly: true, value: text }));
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}
