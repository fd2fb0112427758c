// What is uploaded: a pasted text, or a file.

import { bold, button, element, fill, row } from "../dom.js";
import { draftArea, labelled } from "../fields.js";
import { t } from "../translation.js";

/**
 * @typedef {object} Source
 * @property {string} name Of the file. Empty for a pasted text.
 * @property {Blob} bytes A copy, which stays as it is if the file changes.
 */

export const PASTED_TEXT = "pasted text";

/** @param {File} file */
async function copyOf(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Error(
      t("{file} has changed or moved since you chose it. Choose it again.", { file: file.name }),
    );
  }
}

/**
 * @param {(fileName: string) => void} onChange
 * @param {() => void} onFile
 */
export function sourceFields(onChange, onFile) {
  const pasted = draftArea(PASTED_TEXT, { rows: 5, spellcheck: false, autocapitalize: "off" });
  const pastedField = labelled(t("A record, or cells copied from a spreadsheet"), pasted);
  const chooser = element("input", { type: "file", className: "said" });
  const chosenLine = row();
  /** @type {File | null} */
  let file = null;

  /** @param {File | null} chosen */
  function choose(chosen) {
    file = chosen;
    pastedField.hidden = file !== null;
    fill(
      chosenLine,
      file && [bold(file.name), button(t("Paste instead"), () => choose(null), "link")],
    );
    onChange(file?.name ?? "");
  }

  pasted.addEventListener("input", () => onChange(""));
  chooser.onchange = () => {
    if (!chooser.files?.length) return;
    choose(chooser.files[0]);
    chooser.value = ""; // Or else choosing the same file again would fire no event.
    onFile();
  };

  /** @returns {Promise<Source>} */
  async function read() {
    const source = {
      name: file?.name ?? "",
      bytes: file ? await copyOf(file) : new Blob([pasted.value]),
    };
    if (source.bytes.size === 0)
      throw new Error(t("Paste a text, or choose a file that is not empty."));
    return source;
  }

  const label = t("Choose a file: a record, .csv, .tsv, .xlsx or .ods");
  const chooserField = element("label", { className: "chooser" }, label, chooser);
  return { fields: [pastedField, chosenLine, chooserField], pasted, read };
}
