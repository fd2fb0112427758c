"""Folds over a line of play. Each can be thrown away and made again from the events."""
