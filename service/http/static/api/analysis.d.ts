// Odds and reviews. Winning chances, and changes of them, are shares of 1.

import type { ProblemDocument } from "./failures.js";

export interface Chances {
  win: number;
  win_error: number;
  mean_score: number;
}

/** The what-if's figure less the real game's. */
export interface Shift {
  change: number;
  error: number | null;
  beyond_noise: boolean;
}

/** The result of POST /whatif */
export interface Odds {
  runs: number;
  players: Record<string, Chances>;
  real: { players: Record<string, Chances> } | null;
  difference: Record<string, { win: Shift; mean_score: Shift }> | null;
  assumptions: string[];
}

/** Everyone's winning chances after a step, or at "start". */
export interface StepChances {
  step: string;
  win: Record<string, number>;
}

export interface TurningPoint {
  step: string;
  cause: "luck" | "decision";
  words: string;
  change: Record<string, number>;
}

export interface PlayerFigures {
  /** From 0 to 100. Null if no decision of the player was weighed. */
  accuracy: number | null;
  luck: number;
  decisions: number;
  blunders: number;
  mistakes: number;
  inaccuracies: number;
}

export type Grade = "blunder" | "mistake" | "inaccuracy" | "minor";

/** A costly decision. */
export interface Mark {
  step: string;
  player: string;
  grade: Grade;
  win_loss: number;
  /** In points. */
  loss: number;
  played_words: string;
  better: string;
  better_words: string;
  why: string[];
  repeats: string[];
  /** How bots go on after the better move. */
  line: string[];
  /** HTML: the board at the end of `line`. */
  drawing: string;
}

/** The result of POST /review */
export interface Review {
  summary: string[];
  chances: StepChances[];
  turning_points: TurningPoint[];
  players: Record<string, PlayerFigures>;
  marks: Mark[];
  weighed: number;
  /** Why a step was not weighed, by step. */
  skipped: Record<string, string>;
  method: string[];
  assumptions: string[];
}

/** One line of the answer to a long job. */
export interface JobUpdate<Result> {
  progress?: { done: number; of: number };
  so_far?: Result;
  chances?: StepChances[];
  mark?: Mark;
  result?: Result;
  error?: ProblemDocument;
}
