// The server's JSON, as far as the pages read it. A field called `html`, or marked as HTML, is
// escaped by the server.

// ---- Failures

export interface ProblemDocument {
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

// ---- The officials' page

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
  stages: string[];
}

// ---- Moves and forms

export type Option = [value: string, label: string];

export interface Choice {
  question: string;
  label: string;
  /** The `data-spot` of a part of the board, or "". */
  spot: string;
}

export interface Move {
  text: string;
  words: string;
  reckoning: string[];
  /** The word with which the line can state its sum, such as "paid". */
  sum_word: string | null;
  path: Choice[];
}

export interface Blank {
  label: string;
  /** An index into the stage's `options`, or null for a number. */
  options: number | null;
  /** Its part of the line, with {} for the value. */
  written: string;
  /** What stands for it if it is left open, or null if it must be filled. */
  empty: string | null;
  /** What joins its values, if it takes several. */
  many: string;
  spot: string;
  start: string;
  /** The values of the blank before it with which it is asked for. */
  only_after: string[];
}

/** Any line of one kind, legal or not. */
export interface LineForm {
  title: string;
  kind: "move" | "chance" | "seen";
  blanks: Blank[];
  head: string;
  joiner: string;
  /** The table waits for this chance line. */
  due: boolean;
}

// ---- The live table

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

// ---- The workbench

export type Sign = "finding" | "ruling" | "claim";

export interface Step {
  ref: string;
  round: number;
  /** False for a skip or the start of a round. */
  is_step: boolean;
  text: string;
  words: string;
  reckoning: string[];
  acted_by: string | null;
  signs: Sign[];
  declarations: { ref: string; text: string }[];
}

export interface Finding {
  rule: string;
  heading: string;
  message: string;
  ref: string;
  step: string | null;
  /** The ruling that has dealt with it. */
  ruling: number | null;
}

/** Whether a disputed step is right, is wrong, or cannot be told. */
export interface Answer {
  ref: string;
  answer: string;
  message: string;
  also_open: string | null;
}

export interface Claim {
  number: number;
  by: string;
  text: string;
  open: boolean;
  answered_by: number[];
}

export interface Ruling {
  number: number;
  words: string;
  effect: string;
  by: string;
  reason: string;
  overturned_by: number | null;
}

interface NamedLineOfPlay {
  name: string;
  title: string;
  parent: string;
  fork: string;
}

export interface Branch extends NamedLineOfPlay {
  kind: "branch";
  finished: boolean;
  totals: string;
  by_bots: number;
  assigned: boolean;
}

export type LineOfPlay = Branch | (NamedLineOfPlay & { kind: "game" | "withdrawn" });

export interface Outline {
  game: string;
  players: string[];
  about: TableName;
  version: number;
  receipt: string;
  hosted: boolean;
  /** The game is running, and this view leaves out its hidden cards. */
  secret: boolean;
  finished: boolean;
  /** The name of the file that was opened, or null for a stored game. */
  file: string | null;
  verdict: string;
  meaning: string;
  remarks: string[];
  disputed: Answer[];
  unchecked: string[];
  findings: Finding[];
  claims: Claim[];
  rulings: Ruling[];
  steps: Step[];
  lines: LineOfPlay[];
  /** HTML */
  result: string;
  /** HTML */
  rounds: string;
}

export interface TriedLine {
  text: string;
  by_a_bot: boolean;
}

/** How many of the original steps still fit after a move that is tried. */
export interface Carried {
  steps: number;
  of: number;
  stopped: { step: string; reason: string } | null;
  dropped: string[];
  by_bots: number;
}

/** POST /position */
export interface Stage {
  line: string;
  /** How many of the outline's steps lie behind it. */
  at: number;
  version: number;
  receipt: string;
  ref: string;
  words: string;
  /** HTML */
  detail: string;
  /** HTML */
  board: string;
  round: number;
  round_over: boolean;
  last_round: number;
  finished: boolean;
  to_move: string[];
  moves: Move[];
  forms: LineForm[];
  options: Option[][];
  /** Only if it was asked for. */
  outline?: Outline;
  // The rest comes only with moves that are tried.
  tried?: TriedLine[];
  parent?: string;
  fork?: string;
  carried?: Carried | null;
  /** HTML */
  result?: string;
}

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
