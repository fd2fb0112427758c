"""A tournament: what officials decide about its scoring, its people and its games."""
