// Saving an answer of the server as a file.
//
// From a page on plain HTTP, as in a hall, Chromium saves .csv and .txt at once. It holds back
// .xlsx, .html and .tlog until the user chooses "Keep", whether they come from a blob or a route.

import { request } from "./client.js";
import { element } from "./dom.js";

const DOWNLOAD_MS = 60_000;

/**
 * @param {string | null} token
 * @param {string} path
 * @param {string} fileName
 */
export async function download(token, path, fileName) {
  const response = await request(token, path);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * A record is text, and tablelog reads it under any name.
 * @param {string} stem
 */
export const recordFileName = (stem) => (isSecureContext ? `${stem}.tlog` : `${stem}.tlog.txt`);
