"""Editions: a game's figures as data, each with its source."""
