// A second tap does nothing if what it hits has only just come to lie under the finger.
//
// A control that is built anew counts as new, however it is labelled: the next player's "red" is
// not this player's. Inside an element with `data-tap-group`, a control counts as the same for as
// long as the group's value and its own label stay the same.

import { inTab } from "./storage.js";

const READING_MS = 500;
// What lies around a tap is noted at the points of a grid.
const GRID_PX = 11;
const REACH_PX = 44;
const LAST_TAP = "last tap";
const CONTROLS = "button, summary, a, label, input, select, textarea, [data-spot]";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ owner: Element | string | null, label: string | null }} Control */
/** @typedef {Point & { control: Control }} Sample */

/** @type {Point | null} Null once the user has stopped tapping. */
let lastTap = null;
let lastIgnoredAt = -Infinity;
let ignoresClick = false;
/** @type {Sample[]} */
let samples = [];
/** @type {{ samples: Sample[], until: number }[]} What lay around the last tap a moment ago. */
let earlier = [];

/**
 * @param {Element | null} hit
 * @returns {Control}
 */
function controlOf(hit) {
  const control = hit?.closest(CONTROLS);
  if (!control) return { owner: hit, label: null };
  // Outside a group, one that has only just been enabled counts as new.
  const itself = control.matches(":disabled") ? null : control;
  return {
    owner: control.closest("[data-tap-group]")?.getAttribute("data-tap-group") ?? itself,
    label: control.getAttribute("data-spot") ?? control.textContent,
  };
}

/** @param {Point} centre */
function samplesAround(centre) {
  const found = [];
  for (let x = centre.x - REACH_PX; x <= centre.x + REACH_PX; x += GRID_PX) {
    for (let y = centre.y - REACH_PX; y <= centre.y + REACH_PX; y += GRID_PX) {
      found.push({ x, y, control: controlOf(document.elementFromPoint(x, y)) });
    }
  }
  return found;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
const distance = (one, other) => Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y));

/** @param {number} time */
const isRecent = (time) => performance.now() - time < READING_MS;

function noteChange() {
  if (!lastTap) return;
  earlier = earlier.filter(({ until }) => isRecent(until));
  earlier.push({ samples, until: performance.now() });
  samples = samplesAround(lastTap);
}

/**
 * @param {Point} tap
 * @param {Control} control
 */
function isTooSoon(tap, { owner, label }) {
  if (!lastTap || distance(tap, lastTap) > REACH_PX) return false;
  if (isRecent(lastIgnoredAt)) return true; // Whoever keeps tapping has not read it either.
  /** @param {Sample} sample */
  const isTheSame = ({ control, ...point }) =>
    distance(point, tap) < GRID_PX && control.owner === owner && control.label === label;
  return earlier.some((then) => isRecent(then.until) && !then.samples.some(isTheSame));
}

/** @param {MouseEvent} event A touch sends it too, just before its click. */
function onPress(event) {
  if (!(event.target instanceof Element)) return;
  const tap = { x: event.clientX, y: event.clientY };
  ignoresClick = isTooSoon(tap, controlOf(event.target));
  lastIgnoredAt = ignoresClick ? performance.now() : -Infinity;
  if (ignoresClick) event.preventDefault(); // The focus stays where it is.
  lastTap = tap;
  samples = samplesAround(tap);
  earlier = [];
}

/** @param {MouseEvent} event */
function onClick(event) {
  const byKeyboard = event.detail === 0;
  if (!ignoresClick || byKeyboard) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Whoever types or scrolls has stopped tapping. */
function stopWatching() {
  lastTap = null;
  ignoresClick = false;
}

/** Each page calls this once. */
export function shieldDoubleTaps() {
  // The first tap of the two may have led here from another page.
  lastTap = JSON.parse(inTab.get(LAST_TAP) ?? "null");
  addEventListener("pagehide", () => inTab.set(LAST_TAP, JSON.stringify(lastTap)));
  const first = { capture: true };
  addEventListener("mousedown", onPress, first);
  addEventListener("click", onClick, first);
  addEventListener("scroll", noteChange, first);
  for (const name of ["keydown", "wheel", "pointercancel"]) {
    addEventListener(name, stopWatching, { capture: true, passive: true });
  }
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(noteChange).observe(document.body, everything);
  noteChange();
}
