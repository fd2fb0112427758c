// A tap is lost if its target is replaced between press and release.

import { pause } from "../client.js";

const LONGEST_MS = 3000; // the release may never be reported, as under a context menu
let release = () => {};
let ended = Promise.resolve();

addEventListener("pointerdown", () => {
  const released = new Promise((done) => {
    release = () => setTimeout(done); // after the click
  });
  ended = Promise.race([released, pause(LONGEST_MS)]);
});
for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => release());

export const tapEnded = () => ended;
