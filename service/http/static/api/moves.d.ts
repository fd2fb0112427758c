// Moves and forms.

export type Option = [value: string, label: string];

export interface Choice {
  question: string;
  label: string;
  /** The `data-spot` of a part of the board, or "". */
  spot: string;
}

export interface Move {
  text: string;
  words: string;
  reckoning: string[];
  /** The word with which the line can state its sum, such as "paid". */
  sum_word: string | null;
  path: Choice[];
}

export interface Blank {
  label: string;
  /** An index into the stage's `options`, or null for a number. */
  options: number | null;
  /** Its part of the line, with {} for the value. */
  written: string;
  /** What stands for it if it is left open, or null if it must be filled. */
  empty: string | null;
  /** What joins its values, if it takes several. */
  many: string;
  spot: string;
  start: string;
  /** The values of the blank before it with which it is asked for. */
  only_after: string[];
}

/** Any line of one kind, legal or not. */
export interface LineForm {
  title: string;
  kind: "move" | "chance" | "seen";
  blanks: Blank[];
  head: string;
  joiner: string;
  /** The table waits for this chance line. */
  due: boolean;
}
