// The page's address. The one-file replay and the service's pages share this script.
//
// Safari throws after 100 changes to the history in 30 s, and other browsers ignore changes past
// limits of their own. So after a burst the address follows once a second.

const LIMIT_SPAN_MS = 30_000;
const BURST = 60;
const CATCH_UP_MS = 1000;

let wantedAddress = location.href;
/** @type {number[]} */
let historyChanges = [];
/** @type {number | undefined} Set while the browser's address lags. */
let catchUpTimer;
/** @type {(addressBefore: string) => void} */
let afterHistoryMove = () => {};

/**
 * Returns false if the browser refuses.
 * @param {"replaceState" | "pushState"} method
 * @param {unknown} state
 */
function changeHistory(method, state) {
  historyChanges.push(Date.now());
  try {
    history[method](state, "", wantedAddress);
  } catch {
    return false;
  }
  return location.href === wantedAddress;
}

function catchUp() {
  catchUpTimer = undefined;
  if (location.href === wantedAddress || changeHistory("replaceState", history.state)) return;
  catchUpTimer = setTimeout(catchUp, CATCH_UP_MS);
}

/** Read this instead of `location`, which may lag. */
export const currentAddress = () => (catchUpTimer === undefined ? location.href : wantedAddress);

/** @param {string} address May be relative. */
export function setAddress(address) {
  wantedAddress = new URL(address, location.href).href;
  if (catchUpTimer !== undefined) return;
  historyChanges = historyChanges.filter((time) => Date.now() - time < LIMIT_SPAN_MS);
  if (historyChanges.length < BURST) catchUp();
  else catchUpTimer = setTimeout(catchUp, CATCH_UP_MS);
}

/**
 * Adds an entry with the same address, so that Back stays on this page.
 * @param {unknown} state Of the new entry.
 * @param {unknown} [stateBelow] Of the entry that Back leads to.
 */
export function addHistoryEntry(state, stateBelow = null) {
  wantedAddress = currentAddress();
  if (changeHistory("replaceState", stateBelow)) changeHistory("pushState", state);
}

/** @param {typeof afterHistoryMove} listener Called after Back, Forward or a typed address. */
export function onHistoryMove(listener) {
  afterHistoryMove = listener;
}

addEventListener("popstate", () => {
  const addressBefore = wantedAddress;
  wantedAddress = location.href;
  afterHistoryMove(addressBefore);
});
