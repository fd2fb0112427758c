// Rulings and their previews.

import type { Carried } from "./workbench.js";

/** One move of GET /alternatives */
export interface Alternative {
  text: string;
  words: string;
  carried: Carried;
  result: string | null;
}

export interface NewRuling {
  ruling: string;
  by: string;
  reason: string;
  claims?: number[];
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
}

/** POST /rulings/preview */
export interface RulingPreview {
  receipt: string;
  version: number;
  words: string;
  effect: string;
  /** A warning, if the ruling opens the hands. */
  hands: string | null;
  without: { verdict: string; result: string };
  with: { verdict: string; result: string };
  places: string;
  withdrawn: { ref: string; text: string }[];
  restored: { ref: string; text: string }[];
  learned: Learned | null;
  answers: number[];
  open_claims: number[];
  advice: string[];
}
