"""Games, records and their notation: what happened, and what the rules say about it."""
