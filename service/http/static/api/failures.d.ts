// Failures.

export interface ProblemDocument {
  /** A ruling stands in the way of a check. */
  overturn?: true;
  /** What can become of an earlier check of the same thing. */
  earlier?: ("replace" | "keep")[];
  /** Missing if the answer is not the server's own, but a proxy's or none at all. */
  code?: string;
  detail: string;
  errors?: Problem[];
  /** A second result for somebody in one round. `games` is empty if the first is a bye. */
  clash?: { replaceable: boolean; swappable?: boolean; games: { id: string; title: string }[] };
  /** Of a spreadsheet that can be read once the user says which column is which. */
  columns?: Column[];
  meanings?: string[];
}

export interface Column {
  heading: string;
  example: string | null;
  meaning: string | null;
}

/** A spot that cannot be read: a `line` of a record, or a `place` in a spreadsheet. */
export interface Problem {
  line?: number;
  place?: string;
  message: string;
}
