"""Bots, what-ifs and reviews."""
