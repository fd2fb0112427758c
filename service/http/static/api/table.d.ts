// The live table.

import type { Move } from "./moves.js";

export interface ScoredRound {
  round: number;
  title: string;
  /** HTML. Null for a scoring at the end, when nothing has been cleared away. */
  board: string | null;
  points: Record<string, number>;
  sums: string[];
  reckoning: string[];
}

export interface HistoryRow {
  /** Its place among the written lines, which no ruling changes. */
  order: number;
  ref: string | null;
  kind: "ruling" | "claim" | "round" | "step" | "seen";
  player: string | null;
  by_chance: boolean;
  words: string;
  /** What a step cost and brought, or a round's income. */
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
