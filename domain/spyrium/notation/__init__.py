"""Spyrium's lines."""

from collections.abc import Mapping

from tablelog.domain.spyrium.notation.lenient.actions import translate_action
from tablelog.domain.spyrium.notation.lenient.table_lines import (
    LIST_ITEMS,
    OF_A_PLAYER,
    translate_table_line,
)
from tablelog.domain.spyrium.notation.strict.actions import VERBS, read_action
from tablelog.domain.spyrium.notation.strict.table_lines import KEYWORDS, read_table_line
from tablelog.domain.spyrium.notation.writer import parts, write_action, write_table_line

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

FIRST_WORDS = VERBS
FIRST_RELEASE_WORDS: Mapping[str, str] = {}
