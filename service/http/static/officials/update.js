// Redrawing only what has changed, so that scroll, focus and open sections stay.

/** @type {WeakMap<Element, string>} The data that each element was drawn from, as JSON. */
const drawnFrom = new WeakMap();

/**
 * Gives the parent one child for each item.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => HTMLElement} draw
 */
export function updateChildren(parent, items, keyOf, draw) {
  const unused = new Map([...parent.children].map((old) => [old.getAttribute("data-key"), old]));
  items.forEach((item, index) => {
    const key = keyOf(item);
    const data = JSON.stringify(item);
    let child = unused.get(key);
    unused.delete(key);
    if (!child || drawnFrom.get(child) !== data) {
      const made = draw(item);
      made.dataset.key = key;
      drawnFrom.set(made, data);
      if (child) replaceKeepingState(child, made);
      child = made;
    }
    const occupant = parent.children.item(index);
    if (occupant !== child) parent.insertBefore(child, occupant);
  });
  for (const child of unused.values()) child.remove();
}

/**
 * Gives the parent one child.
 * @template T
 * @param {Element} parent
 * @param {T} data
 * @param {(data: T) => HTMLElement} draw
 */
export function updateChild(parent, data, draw) {
  updateChildren(parent, [data], () => "", draw);
}

/**
 * What tells a section or a control from its neighbours.
 * @param {Element} part
 */
const nameOf = (part) => part.getAttribute("data-name") ?? part.firstChild?.textContent;

/**
 * @param {Element} old
 * @param {Element} made
 */
function replaceKeepingState(old, made) {
  const wasOpen = new Map(
    [...old.querySelectorAll("details")].map((each) => [nameOf(each), each.open]),
  );
  for (const section of made.querySelectorAll("details")) {
    section.open = wasOpen.get(nameOf(section)) ?? section.open;
  }
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  old.replaceWith(made);
  if (!focused) return;
  const controls = [...made.querySelectorAll("a, button, summary")];
  const successor = controls.find((control) => nameOf(control) === nameOf(focused));
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
