"""A record as values, and the lines of play that follow from it."""
