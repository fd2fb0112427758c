"""Check and replay a game."""
