// One tournament's standings, as a seat and the hall get them.

export interface PublicRow {
  /** Null for a disqualified player. */
  rank: number | null;
  player: string;
  points: string;
  games: number;
  cut: "in" | "tied" | "out" | null;
  flags: string[];
}

export interface PublicCut {
  size: number;
  /** Those who tie across the cut are above its line too. */
  rows_above: number;
  words: string;
  tie: string | null;
}

export interface HallLink {
  link: string;
  qr: string;
  /** Whether it opens on the server's own computer alone. */
  is_local: boolean;
}

export interface PublicStandings {
  tournament: string | null;
  made_at: string;
  /** Why there are no rows. */
  trouble: string | null;
  rows: PublicRow[];
  cut: PublicCut | null;
  tie_breaks: string | null;
  pending: { running: number; disputed: number; held: number };
  notices: string[];
  /** For a seat. */
  you?: { row: number | null; sentences: string[] } | null;
}
