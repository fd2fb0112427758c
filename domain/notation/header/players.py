"""Moved. This stands in until its importers use the new place."""

from tablelog.domain.notation.strict.players import read_names

__all__ = ["read_names"]
