"""The lines above the game: who plays what, and where."""
