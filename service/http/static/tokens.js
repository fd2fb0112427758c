// Who is signed in. All tabs of a browser are signed in together, and signed out together.

import { currentAddress, setAddress } from "./address.js";
import { inBrowser, inTab } from "./storage.js";

/** @typedef {() => string | null} TokenSource Asked anew for each request. */

export const officialsToken = () => inBrowser.get("official");

/** The parameters after the # of the address. */
export const addressParameters = () => new URLSearchParams(new URL(currentAddress()).hash.slice(1));

/** @param {string} token */
export function signIn(token) {
  inBrowser.set("official", token);
}

/**
 * What signing out erases: the token, the official's name and drafts, and the seats' links.
 * @param {typeof inBrowser} shelf
 * @returns {Record<string, string>}
 */
export function officialsValues(shelf) {
  const names = shelf.names().filter((name) => /^(official|links )/.test(name));
  return Object.fromEntries(names.map((name) => [name, shelf.get(name) ?? ""]));
}

/** @param {typeof inBrowser} shelf */
export function eraseOfficialsValues(shelf) {
  for (const name of Object.keys(officialsValues(shelf))) shelf.remove(name);
}

export function leavePage() {
  eraseOfficialsValues(inTab);
  location.replace("/"); // This also ends whatever is still being sent.
}

/** Leaves this page when another tab signs out. */
export function followSignOut() {
  const token = officialsToken();
  if (!token) return;
  for (const event of ["storage", "pageshow", "focus"]) {
    addEventListener(event, () => {
      if (officialsToken() !== token) leavePage();
    });
  }
}

/** `tablelog open` hands the token over in the address. */
export function takeTokenFromAddress() {
  const address = addressParameters();
  const token = address.get("token");
  if (token === null) return;
  signIn(token);
  address.delete("token");
  setAddress(`#${address}`);
}

/**
 * A seat's link brings its token, and the tab keeps it.
 * @param {string} gameId
 */
export function seatTokenOfPage(gameId) {
  const name = `seat ${gameId}`;
  if (/^#[0-9a-f]{40}$/.test(location.hash)) inTab.set(name, location.hash.slice(1));
  return inTab.get(name);
}

/**
 * Without a seat's token, the page is an official's.
 * @param {string} gameId
 * @returns {TokenSource}
 */
export function tokenOfPage(gameId) {
  const seatToken = seatTokenOfPage(gameId);
  if (seatToken) return () => seatToken;
  followSignOut();
  return officialsToken;
}
