// What the reader has opened stays open when it is drawn again.

/**
 * Each `details` by a name that outlasts it. Two copies of a card are counted.
 * @param {HTMLElement} holder
 */
function detailsByName(holder) {
  /** @type {Map<string, HTMLDetailsElement>} */
  const found = new Map();
  for (const details of holder.querySelectorAll("details")) {
    const name = details.dataset.name ?? details.dataset.spot;
    let copy = 1;
    while (found.has(`${name} ${copy}`)) copy += 1;
    found.set(`${name} ${copy}`, details);
  }
  return found;
}

/**
 * @param {HTMLElement} holder
 * @param {() => void} redraw
 */
export function keepingOpen(holder, redraw) {
  const before = detailsByName(holder);
  redraw();
  for (const [name, details] of detailsByName(holder)) {
    details.open = before.get(name)?.open ?? false;
  }
}
