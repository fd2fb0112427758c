// Rulings and their previews.

import type { Answer, Carried } from "./workbench.js";

/** One move of GET /alternatives */
export interface Alternative {
  text: string;
  words: string;
  carried: Carried;
  result: string | null;
}

/** A ruling that lacks only its author and reason. */
export interface DraftRuling {
  ruling: string;
  claims?: number[];
}

/** A line of the record that a ruling can name. */
export interface RulableLine {
  ref: string;
  title: string;
  words: string;
  is_step: boolean;
  has_finding: boolean;
  /** What can have been due, if its sum is wrong. Null is no limit. */
  due: { least: number | null; most: number | null } | null;
  totals: { seat: number; needs_recount: boolean }[];
}

/** What is found wrong with one line. */
export interface FindingToRule {
  title: string;
  accounts: { message: string; is_proven: boolean; reckoning: string[]; assumptions: string[] }[];
  target: string;
  /** The line is a player's decision. */
  is_a_move: boolean;
  /** Null if it accuses nobody, or several players. */
  seat: number | null;
  /** Where only the official can tell what happened: each case, with the rulings that fit it. */
  readings: { title: string; kinds: string[] }[];
  /** By kind of ruling: which total counts after it. */
  does: Partial<Record<string, string>>;
}

/** GET /remedies */
/** A quick check that a game holds, in words. */
export interface KeptCheck {
  number: number;
  round: number;
  lines: string[];
  /** The rulings that rest on it alone. */
  overturns: string[];
}

export interface RulingOptions {
  checks: KeptCheck[];
  finding: FindingToRule | null;
  /** For the lines in dispute that have no finding. */
  answers: Answer[];
  /** Kinds of ruling. */
  fitting: string[];
  possible: string[];
  lines: RulableLine[];
}

export interface RulingOutcome {
  verdict: string;
  result: string;
  has_result: boolean;
  finished: boolean;
}

export interface Revelation {
  step: string | null;
  words: string;
}

/** What players have seen in the steps that a ruling would withdraw. */
export interface Learned {
  draws: Revelation[];
  decisions: Revelation[];
  seats: Record<string, Revelation[]>;
  /** Why they saw more than is listed, if they did. */
  unwritten: string | null;
  /** What was noted of the table after play that is not written down. */
  seen: Revelation[];
}

/** POST /rulings/preview */
export interface RulingPreview {
  receipt: string;
  version: number;
  words: string;
  effect: string;
  /** A warning, if the ruling opens the hands. */
  hands: string | null;
  without: RulingOutcome;
  with: RulingOutcome;
  places: string;
  /** A warning, if proven faults would still wait for a ruling. */
  stays_open: string | null;
  withdrawn: { ref: string; text: string; words: string }[];
  restored: { ref: string; text: string; words: string }[];
  learned: Learned | null;
  answers: number[];
  open_claims: number[];
  advice: string[];
  /** Whether the seats get the reason only when the game ends. */
  reason_waits: boolean;
}
