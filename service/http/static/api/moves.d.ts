// Moves and forms.

export type Option = [value: string, label: string];

export interface Choice {
  question: string;
  label: string;
  /** The `data-spot` of a part of the board, or "". */
  spot: string;
  /** It gives something up, so it is not taken for being the only answer. */
  always_asked: boolean;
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
  /** An index into the `options` that come with its form, unless it is typed. */
  options: number | "number" | "text";
  /** Its part of the line, with {} for the value. */
  written: string;
  /** What stands for it if it is left open, or null if it must be filled. */
  empty: string | null;
  /** What joins its values, if it takes several. */
  many: string;
  spot: string;
  /** What a stored line says. */
  start: string[];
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
  /** What follows the head if no blank writes anything. */
  empty: string;
  /** The table waits for this chance line. */
  due: boolean;
  /** Whether a skip goes in above what is seen, where play may be missing. */
  skip: "unless it is a check" | "never" | "always";
  /** If it lays out cards. Its blanks are then each card and its tokens. */
  pile: Pile | null;
  remark: string;
}

/** By card. */
export interface Pile {
  /** In the reader's language. */
  names: Partial<Record<string, string>>;
  left: Record<string, number>;
  tokens_due: Record<string, number>;
  /** The record gives them, so nobody is asked. */
  tokens_known: Record<string, string[]>;
}

/** What the blanks of some forms share. */
export interface FormParts {
  options: Option[][];
  /** HTML, by card. */
  pictures: Record<string, string>;
}

export interface FilledForm extends FormParts {
  form: LineForm;
}

export interface NewForms extends FormParts {
  forms: LineForm[];
  /** How many lines lie above. */
  place: number;
  /** Whether moves may be missing above a line that is written here. */
  unwritten_play: "none" | "skipped" | "denied" | "possible";
}

export interface MoveAnswer {
  /** It may be a `data-spot` too. */
  key: string;
  label: string;
  folded: boolean;
  /** HTML */
  picture: string | null;
  /** No legal move is left after it. */
  illegal: boolean;
}

export interface AskedLine extends Omit<Move, "path"> {
  faults: string[];
}

/** POST /question. It has either a question or a line. */
export interface Asking {
  answered: { key: string; label: string }[];
  /** The turn is certain, so the first question names its player. */
  names_the_player: boolean;
  question: { text: string; answers: MoveAnswer[] } | null;
  line: AskedLine | null;
}
