// Copying a link. The one-file replay and the service's pages share this script.
//
// navigator.clipboard needs TLS, which a hall's own network may lack, so this uses execCommand.

import { t } from "./translation.js";

/**
 * @param {string} text
 * @returns {HTMLTextAreaElement}
 */
function fieldHolding(text) {
  const field = document.createElement("textarea");
  field.value = text;
  field.readOnly = true; // Or a phone would open its keyboard.
  field.style.fontSize = "16px"; // iOS zooms in on smaller text.
  return field;
}

/** @param {HTMLTextAreaElement | HTMLInputElement} field */
export function selectWholeField(field) {
  field.focus({ preventScroll: true });
  field.select();
  field.setSelectionRange(0, field.value.length); // On iOS, select() alone selects nothing.
}

/**
 * Call it straight from a tap, before any await. Returns whether the clipboard now holds the text.
 * @param {string} text
 */
export function copyToClipboard(text) {
  const focused = document.activeElement;
  // Safari copies only while something is selected. A field without room for text cannot be.
  const field = fieldHolding(text);
  Object.assign(field.style, { position: "fixed", top: "0", left: "-200vw", width: "10em" });
  // Nothing outside a modal dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  selectWholeField(field);

  let isHandedOver = false;
  /** @param {ClipboardEvent} event */
  function handOver(event) {
    if (!event.clipboardData) return;
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    isHandedOver = true;
  }
  document.addEventListener("copy", handOver);
  try {
    return document.execCommand("copy") && isHandedOver;
  } catch {
    return false;
  } finally {
    document.removeEventListener("copy", handOver);
    field.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
}

/**
 * For when the browser refuses: puts the link at the end of `holder`, which must be shown already.
 * @param {HTMLElement} holder
 * @param {string} link
 */
export function showLinkToCopyByHand(holder, link) {
  const field = fieldHolding(link);
  field.setAttribute("aria-label", t("The link"));
  field.rows = 3;
  Object.assign(field.style, { display: "block", width: "100%" });
  holder.append(t("This browser did not copy the link. It is selected for you to copy."), field);
  field.scrollIntoView({ block: "nearest" });
  selectWholeField(field);
}
