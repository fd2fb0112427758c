"""Judges a line of play in any game: its faults, the rulings on them, and the result."""
