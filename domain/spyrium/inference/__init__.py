"""What can still be said of a table with unknowns: ranges, limits, and what an action proves."""
