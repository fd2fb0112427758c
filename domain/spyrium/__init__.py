"""Spyrium, by William Attia. Shared code reaches it through `game`."""
