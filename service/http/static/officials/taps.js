// The second tap of a double tap lands on a clear shield, whatever has come to lie under it.

import { element } from "../dom.js";

const SHIELD_MS = 400;
// A slow answer can still put a new button under a finger that taps again.
const ANSWER_MS = 5000;

export function shieldDoubleTaps() {
  const shield = document.body.appendChild(element("div", { id: "shield", hidden: true }));
  shield.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.
  let tappedAt = -Infinity;
  let timer = 0;

  function raise() {
    shield.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => {
      shield.hidden = true;
    }, SHIELD_MS);
  }

  function disarm() {
    tappedAt = -Infinity;
  }

  /** @param {MouseEvent} click */
  function onClick({ target, detail, clientX, clientY }) {
    const byKeyboard = detail === 0;
    if (target === shield || !(target instanceof Element)) return;
    if (byKeyboard || !target.closest("button, summary")) return disarm();
    shield.style.left = `${clientX}px`;
    shield.style.top = `${clientY}px`;
    tappedAt = performance.now();
    raise();
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("beforeinput", disarm); // Whoever types has stopped tapping.
  new MutationObserver(() => {
    if (performance.now() - tappedAt < ANSWER_MS) raise();
  }).observe(document.body, { childList: true, subtree: true });
}
