// Saving an answer of the server as a file.

import { request } from "./client.js";
import { element } from "./dom.js";

const DOWNLOAD_MS = 60_000;

/**
 * @param {string | null} token
 * @param {string} path
 * @param {string} fileName
 */
export async function download(token, path, fileName) {
  const content = await (await request(token, path)).blob();
  if (!isSecureContext && "chrome" in window) saveFromAFrame(content, fileName);
  else save(content, fileName);
}

/**
 * @param {Blob} content
 * @param {string} fileName
 */
function save(content, fileName) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * Chromium holds back a workbook, page or record that a page on plain HTTP saves, as in a hall.
 * It saves one from a sandboxed frame, which has no origin.
 * @param {Blob} content
 * @param {string} fileName
 */
function saveFromAFrame(content, fileName) {
  const frame = element("iframe", { src: "/saver", hidden: true });
  frame.sandbox.add("allow-scripts", "allow-downloads");
  frame.onload = () => frame.contentWindow?.postMessage({ content, fileName }, "*");
  document.body.append(frame);
  setTimeout(() => frame.remove(), DOWNLOAD_MS);
}
