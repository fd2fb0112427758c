// Calls for an official.

import type { TableName } from "./officials.js";

interface Call {
  /** Among the game's claims. */
  number: number;
  by: string;
  text: string;
  about: string | null;
  at: string | null;
  /** An official has said that they are on their way. */
  heard: boolean;
}

export interface CallDecision {
  ruling: number;
  words: string;
  by: string;
  /** Null while it is withheld. */
  reason: string | null;
}

/** In GET /games/{id}/calls */
export interface OwnCall extends Call {
  decisions: CallDecision[];
}

/** In GET /calls */
export interface WaitingCall extends Call, TableName {
  id: string;
  game: string;
  players: string[];
}
