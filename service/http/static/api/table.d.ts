// The live table.

import type { Move } from "./moves.js";

export interface ScoredRound {
  round: number;
  /** HTML */
  board: string;
  points: Record<string, number>;
  reckoning: string[];
}

export interface HistoryRow {
  ref: string | null;
  kind: "ruling" | "claim" | "round" | "step" | "seen";
  by_chance: boolean;
  words: string;
  reckoning: string[];
  acted_by: string | null;
  taken_out_by: number | null;
  corrected_by: number | null;
  scored: ScoredRound | null;
}

/** A `view` event of GET /stream?boards=true */
export interface TableView {
  game: string;
  seat: string | null;
  seat_index: number;
  version: number;
  receipt: string;
  finished: boolean;
  ending: string | false;
  state: { round: number; to_move: string[] };
  scores: Record<string, number | null>;
  moves: string[];
  offers: Move[];
  /** HTML */
  board: string;
  history: HistoryRow[];
  /** If false, `history` has only the new rows. */
  history_is_whole: boolean;
}
