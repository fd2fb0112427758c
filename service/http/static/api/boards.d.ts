// The boards that games get by default.

export interface BoardMark {
  key: string;
  name: string;
  sign: string;
}

export interface SettableBoard {
  key: string;
  title: string;
  colour: string;
  spaces: number[];
  /** By the number of the space. */
  marks: Record<string, string>;
  highest: number;
  estimated: boolean;
}

export interface BoardsInForce {
  game: string;
  title: string;
  origin: "shipped" | "own" | "tournament";
  sentence: string;
  remarks: string[];
  marks: BoardMark[];
  boards: SettableBoard[];
  /** The newest stored games with play. */
  stored: { id: string; title: string; sentence: string }[];
}
