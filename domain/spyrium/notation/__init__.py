"""Spyrium's lines."""

from tablelog.domain.spyrium.actions import Holds
from tablelog.domain.spyrium.notation.reader import KEYWORDS, VERBS, read_action, read_table_line
from tablelog.domain.spyrium.notation.writer import parts, write_action, write_table_line

__all__ = [
    "FIRST_WORDS",
    "KEYWORDS",
    "OF_A_PLAYER",
    "VERBS",
    "parts",
    "read_action",
    "read_table_line",
    "write_action",
    "write_table_line",
]

FIRST_WORDS = VERBS
OF_A_PLAYER = (Holds.KIND,)
