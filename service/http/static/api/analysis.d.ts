// Odds and reviews.

import type { ProblemDocument } from "./failures.js";

export interface Chances {
  win: number;
  win_error: number;
  mean_score: number;
}

/** The result of POST /whatif */
export interface Odds {
  moves: string[];
  runs: number;
  players: Record<string, Chances>;
  real: { players: Record<string, Chances> } | null;
  difference: Record<string, { win: { beyond_noise: boolean } }> | null;
  assumptions: string[];
}

/** A costly decision. */
export interface Mark {
  step: string;
  loss: number;
  margin: number;
  played_words: string;
  better: string;
  better_words: string;
  why: string[];
  repeats: string[];
  /** How bots go on after the better move. */
  line: string[];
  /** So many steps of `line` rest on no hidden card. */
  in_branch: number;
}

/** The result of POST /review */
export interface Review {
  seat: string;
  branch: string;
  weighed: number;
  marks: Mark[];
  /** Why a step was not weighed, by step. */
  skipped: Record<string, string>;
  assumptions: string[];
}

/** One line of the answer to a long job. */
export interface JobUpdate<Result> {
  progress?: { done: number; of: number };
  mark?: Mark;
  result?: Result;
  error?: ProblemDocument;
}
