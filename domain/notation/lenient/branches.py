"""Translates the line that opens a branch."""

from __future__ import annotations

from tablelog.domain.notation.lenient.game_spellings import typed_line
from tablelog.domain.notation.lenient.openings import take_typed_speaker
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.typed_line import CanonicalLine
from tablelog.domain.text.words import SEPARATORS, TokenStream


def translate_branch_line(setup: Setup, text: str) -> CanonicalLine | None:
    """None for any other line. What is wrong with this one is left to the strict reader."""
    line = typed_line(setup, text)
    if not line.sees("branch") or take_typed_speaker(setup, line) is not None:
        return None
    keys = TokenStream(text).keys
    if len(keys) == 4 and (keys[0], keys[2]) == ("branch", "before"):
        return CanonicalLine(text)
    line.copy_if("branch")
    line.skip(":")
    line.copy_as_typed()  # the name
    line.copy_if("before")
    line.copy_as_typed()  # the step that it replaces
    line.skip(".", "!", "*", *SEPARATORS)
    while line:
        line.copy_as_typed()
    return line.canonical(line.comment)
