"""Bots and what-ifs."""
