// The officials' page.

/** GET /v1/service */
export interface Service {
  address: string | null;
  /** True under `tablelog open`. */
  private: boolean;
}

export interface TableName {
  tournament: string | null;
  stage: string | null;
  table: string | null;
}

/** One game of GET /v1/games */
export interface ListedGame extends TableName {
  id: string;
  game: string;
  players: string[];
  hosted: boolean;
  round: number;
  finished: boolean;
  verdict: string;
  winners: string[];
  /** The name of the file that was opened. A stored game has none. */
  file?: string | null;
  result: { outcomes: unknown[] } | null;
  open_claims: number;
  taken_back: boolean;
  /** The players, after merges and renames. */
  people: string[];
  result_alone: boolean;
}

/** POST /v1/games and POST /tokens */
export interface Seats {
  id: string;
  /** Tokens, by player. */
  seats: Record<string, string>;
}

/** One seat of POST /links */
export interface SeatLink {
  link: string;
  qr: string;
}

interface Counted {
  counts: boolean;
  /** A sentence, whether it counts or not. */
  why: string;
}

/** The answer to a result or a correction. */
export interface Confirmation extends Counted {
  id: string;
  title: string;
  totals: string;
  outcome: "stored" | "extended" | "unchanged" | "replaced";
  remarks: string[];
}

/** POST /v1/uploads */
export interface Upload {
  games: Confirmation[];
  byes: string[];
  bye_results: (Counted & { name: string; title: string })[];
  remarks: string[];
}

/** A game in the grid. */
export interface Cell extends Counted {
  id: string;
  /** The name of an opened file, which is not corrected here. */
  file: string | null;
  game: string;
  stage: string | null;
  table: string | null;
  date: string | null;
  players: string[];
  /** As entered, before penalties. */
  result: (number | null)[] | null;
  places: (number | null)[] | null;
  /** The official ones, in words. */
  totals: string;
  finished: boolean;
  hosted: boolean;
  open_claims: number;
  /** How many it has had. */
  corrections: number;
  has_penalty: boolean;
  /** The number of the decision that took it back. */
  taken_back: number | null;
}

export interface GridTable {
  table: string | null;
  title: string;
  games: Cell[];
}

export interface GridBye extends Counted {
  name: string;
  date: string | null;
  number: number;
}

export interface GridRound {
  stage: string | null;
  title: string;
  tables: GridTable[];
  byes: GridBye[];
  without_result: string[];
}

/** GET /v1/grid */
export interface Grid {
  tournament: string;
  game: string | null;
  players: string[];
  other_players: string[];
  withdrawn: string[];
  bye_points: string | null;
  rounds: GridRound[];
}

/** One of POST /v1/tournaments */
export interface Decision {
  kind: string;
  [fact: string]: string | number;
}

export interface Decided {
  number: number;
  sentence: string;
  in_force: boolean;
}

export interface ScoringSettings {
  scheme: string | null;
  points: string[];
  bye: string | null;
  cut: number | null;
}

/** What the forms for a tournament's decisions offer. */
export interface TournamentState {
  /** Why there are no standings. */
  trouble: string | null;
  settings: ScoringSettings;
  players: string[];
  lookalikes: [name: string, other: string][];
  decided: Decided[];
}

/** GET /v1/standings?format=panel */
export interface StandingsPanel extends TournamentState {
  html: string;
  made_at: string;
  stages: string[];
}
