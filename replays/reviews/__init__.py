"""The story of a game: winning chances, turning points, and costly decisions with better lines."""
