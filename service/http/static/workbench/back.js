// The phone's Back button closes a panel. For that, an open panel has an entry in the history.

import { addHistoryEntry, currentAddress, onHistoryMove, setAddress } from "../address.js";

/** Marks this page's two entries, and outlasts a reload. A typed address has another entry. */
const visit = history.state?.visit ?? Math.random();

let isClosing = false;
let isGoingForward = false;

const isAtPanelsEntry = () => history.state?.panel === true;

/** The next Back stays on this page. */
export function catchBack() {
  if (isAtPanelsEntry() || isGoingForward) return;
  if (isClosing) {
    // One panel has led back to another. Chrome's Back skips entries that are added without a tap.
    isGoingForward = true;
    history.forward();
  } else {
    addHistoryEntry({ visit, panel: true }, { visit, panel: false });
  }
}

/** @param {() => boolean} closePanel Returns false if none is open. */
export function onBack(closePanel) {
  onHistoryMove((addressBefore) => {
    isGoingForward = false;
    if (history.state?.visit !== visit) {
      if (currentAddress() !== addressBefore) location.reload();
      return;
    }
    setAddress(addressBefore);
    if (isAtPanelsEntry()) return;
    isClosing = true;
    const wasOpen = closePanel();
    isClosing = false;
    if (!wasOpen) history.back(); // The panel was closed by a tap, so this Back is for the page.
  });
}
