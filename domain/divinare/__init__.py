"""Divinare, by Brett J. Gilbert. Shared code reaches it through `game`."""
