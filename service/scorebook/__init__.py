"""Who has which result in a store: imports, corrections and decisions, and what they refuse."""
