"""Moved. This stands in until its importers use the new place."""

from tablelog.domain.notation.strict.header import read_header
from tablelog.domain.notation.strict.options import add_option

__all__ = ["add_option", "read_header"]
