"""Running games, kept in memory between requests."""
