"""Divinare's lines."""

from tablelog.domain.divinare.notation.lenient import (
    FIRST_RELEASE_WORDS,
    FIRST_WORDS,
    LIST_ITEMS,
    OF_A_PLAYER,
    translate_action,
    translate_table_line,
)
from tablelog.domain.divinare.notation.strict import KEYWORDS, VERBS, read_action, read_table_line
from tablelog.domain.divinare.notation.writer import parts, write_action, write_table_line

__all__ = [
    "FIRST_RELEASE_WORDS",
    "FIRST_WORDS",
    "KEYWORDS",
    "LIST_ITEMS",
    "OF_A_PLAYER",
    "VERBS",
    "parts",
    "read_action",
    "read_table_line",
    "translate_action",
    "translate_table_line",
    "write_action",
    "write_table_line",
]
