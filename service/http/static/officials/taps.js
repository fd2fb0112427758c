export { shieldDoubleTaps } from "../taps.js";
