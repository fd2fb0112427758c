// Comparing what is typed with names and labels.

/** @type {Record<string, string>} */
const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };
/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "’": "'" };

/** @param {string} text */
export const tidy = (text) => text.normalize("NFC").trim().replace(/\s+/g, " ");

/**
 * Names with the same key are one person's.
 * @param {string} text
 */
export const nameKey = (text) => tidy(text).toLowerCase().replaceAll("ß", "ss");

/**
 * `01`, `1` and `Tisch 1` are one table, as they are for the server's `label_key`.
 * @param {string | null} label
 */
export function labelKey(label) {
  return nameKey(label ?? "")
    .replace(/^(table|tisch|t|round|runde|rnd|rd|r)\.? ?(nr\.?|no\.?|#)? ?(?=\d)/, "")
    .replace(/(\d)(\.|st|nd|rd|th)? ?(table|tisch|round|runde)$/, "$1")
    .replace(/^#? ?(\d+)(\.|[.,]0+)?$/, "$1")
    .replace(/(^|\D)0+(?=\d)/g, "$1");
}

/** @param {string} text */
function withoutAccents(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
}

/**
 * "muller" and "mueller" for Müller.
 * @param {string} text
 */
export function spellings(text) {
  const key = nameKey(text);
  return [key, key.replace(/[äöüøå]/g, (letter) => SPELT_OUT[letter])].map(withoutAccents);
}

/**
 * @param {string} one
 * @param {string} other
 */
export const lookAlike = (one, other) =>
  spellings(one).some((spelling) => spellings(other).includes(spelling));

/**
 * Whether a text holds each of the typed words, however its accents are spelt.
 * @param {string} typed
 * @returns {(text: string) => boolean}
 */
export function wordsMatcher(typed) {
  const words = tidy(typed).split(" ").map(spellings);
  return (text) => {
    const searched = spellings(text).join("\n");
    return words.every((word) => word.some((spelling) => searched.includes(spelling)));
  };
}
