// The quick checks.

export type CheckAnswer = "right" | "wrong" | "unknown";

/** One of GET /v1/checks */
export interface CheckKind {
  name: string;
  game: string;
  title: string;
  about: string;
}

export interface CheckOption {
  value: string;
  label: string;
  /** HTML */
  picture: string | null;
  group: string;
  /** How often it can be chosen, where several are. */
  most: number;
}

export interface CheckQuestion {
  key: string;
  text: string;
  options: CheckOption[];
  /** The least and the most that can be typed. */
  numbers: [number, number] | null;
  several: boolean;
  can_be_unknown: boolean;
}

export interface CheckSum {
  player: string | null;
  answer: CheckAnswer;
  items: { label: string; text: string }[];
  text: string;
  stated: number | null;
  place: number | null;
  stated_place: number | null;
}

/** POST /v1/checks/{name} */
export interface Checked {
  check: string;
  game: string;
  title: string;
  answer: CheckAnswer;
  message: string;
  remarks: string[];
  sum: number | null;
  sums: CheckSum[];
  stated_label: string;
  unit: string;
  /** False for a check of the game's end. */
  asks_round: boolean;
  last_round: number;
  /** Whether a changed answer leaves the later ones true. */
  answers_stand_alone: boolean;
  answered: { key: string; question: string; label: string }[];
  question: CheckQuestion | null;
}
