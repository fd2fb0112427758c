// The workbench.

import type { Asking, FilledForm, Move, NewForms } from "./moves.js";
import type { TableName } from "./officials.js";
import type { ScoredRound } from "./table.js";

export type Sign = "finding" | "ruling" | "claim";

export interface Step {
  ref: string;
  round: number;
  /** False for a skip or the start of a round. */
  is_step: boolean;
  /** Whose decision it is. */
  player: string | null;
  text: string;
  words: string;
  reckoning: string[];
  acted_by: string | null;
  by_a_bot: boolean;
  signs: Sign[];
  declarations: { ref: string; text: string }[];
}

export interface Finding {
  rule: string;
  heading: string;
  message: string;
  ref: string;
  step: string | null;
  /** The ruling that has dealt with it. */
  ruling: number | null;
}

/** Whether a disputed step is right, is wrong, or cannot be told. */
export interface Answer {
  ref: string;
  answer: string;
  message: string;
  also_open: string | null;
}

export interface Claim {
  number: number;
  by: string;
  text: string;
  called: boolean;
  /** The step that a call names. */
  about: string | null;
  open: boolean;
  answered_by: number[];
}

export interface Ruling {
  number: number;
  words: string;
  effect: string;
  by: string;
  reason: string;
  overturned_by: number | null;
}

interface NamedLineOfPlay {
  name: string;
  title: string;
  parent: string;
  fork: string;
}

export interface Branch extends NamedLineOfPlay {
  kind: "branch";
  finished: boolean;
  totals: string;
  by_bots: number;
  assigned: boolean;
}

export type LineOfPlay = Branch | (NamedLineOfPlay & { kind: "game" | "withdrawn" });

/** A line of the game itself, as its recorder can edit it. */
export interface WrittenLine {
  /** Its place among the chained lines, from 1. */
  number: number;
  ref: string;
  round: number;
  kind: "step" | "round" | "skip" | "seen";
  words: string;
}

export interface Recording {
  /** Why no line can be edited any more, and what to do instead. */
  locked: string | null;
  /** Why the lines down to the last ruling or seal are not among `lines`. */
  fixed: string | null;
  signed: boolean;
  can_undo: boolean;
  can_redo: boolean;
  lines: WrittenLine[];
}

/** GET /lines/{number}: the forms of the position before that line. */
export interface StoredLine extends NewForms {
  receipt: string;
  number: number;
  /** Null if no form can say the line. */
  filled: FilledForm | null;
}

export interface Outline {
  /** Null for a hosted game, a branch or one seat's view. */
  recording: Recording | null;
  game: string;
  players: string[];
  /** What marks each player's pieces. */
  letters: string[];
  hidden_hands: boolean;
  about: TableName;
  version: number;
  receipt: string;
  hosted: boolean;
  /** The game is running, and this view leaves out its hidden cards. */
  secret: boolean;
  finished: boolean;
  /** The name of the file that was opened, or null for a stored game. */
  file: string | null;
  verdict: string;
  headline: string;
  seal: { state: "none" | "sealed" | "outgrown" | "broken"; words: string };
  meaning: string;
  remarks: string[];
  disputed: Answer[];
  unchecked: string[];
  findings: Finding[];
  claims: Claim[];
  rulings: Ruling[];
  steps: Step[];
  lines: LineOfPlay[];
  /** HTML */
  result: string;
  /** HTML */
  rounds: string;
}

export interface TriedLine {
  text: string;
  by_a_bot: boolean;
}

/** What the server says of a line that was tried. */
export interface TriedInWords {
  words: string;
  /** Null for a deal or a market. */
  player: string | null;
}

/** How many of the original steps still fit after a move that is tried. */
export interface Carried {
  steps: number;
  of: number;
  stopped: { step: string; reason: string } | null;
  dropped: string[];
  by_bots: number;
}

/** POST /position */
export interface Stage extends NewForms {
  line: string;
  /** How many of the outline's steps lie behind it. */
  at: number;
  version: number;
  receipt: string;
  ref: string;
  words: string;
  /** HTML */
  detail: string;
  /** HTML */
  board: string;
  round: number;
  round_over: boolean;
  last_round: number;
  finished: boolean;
  to_move: string[];
  /** False if a hole leaves the position open. */
  certain: boolean;
  moves: Move[];
  /** Only at the end of the game, while a round is open. */
  asking: Asking | null;
  /** Only if it was asked for. */
  outline?: Outline;
  // The rest comes only with moves that are tried.
  tried?: (TriedLine & TriedInWords)[];
  parent?: string;
  fork?: string;
  carried?: Carried | null;
  /** Those since the viewing seat's last move. */
  scorings?: ScoredRound[];
  /** HTML */
  result?: string;
}
