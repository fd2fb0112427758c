"""Moved. This stands in until its importers use the new place."""

from tablelog.domain.notation.lenient.header_lines import players_line

__all__ = ["players_line"]
