// A tap is lost if its target is replaced between press and release.

import { pause } from "../client.js";

const LONGEST_TAP_MS = 3000; // The release may never be reported, as under a context menu.

let onRelease = () => {};
/** @type {Promise<unknown>} */
let ended = Promise.resolve();

addEventListener("pointerdown", () => {
  const released = new Promise((done) => {
    onRelease = () => setTimeout(done); // The click comes after the release, so wait for it too.
  });
  ended = Promise.race([released, pause(LONGEST_TAP_MS)]);
});
addEventListener("pointerup", () => onRelease());
addEventListener("pointercancel", () => onRelease());

/** Resolves once no finger is down. */
export const tapEnded = () => ended;
