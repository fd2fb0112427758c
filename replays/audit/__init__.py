"""The audit of a game: its verdict, its seals, and the damage and repair of its faults."""
