"""The refusal to play out a position that the record leaves unknown."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message


class UnsettledError(TablelogError):
    """The position is not known. `lines` would settle it, with the round's `opening` lines."""

    def __init__(self, lines: Sequence[str], opening: Sequence[str] = ()) -> None:
        self.lines, self.opening = lines, opening
        super().__init__(_what_would_settle(lines, opening))


def _what_would_settle(lines: Sequence[str], opening: Sequence[str]) -> Message:
    facts = {
        "lines": [f"`{line}`" for line in lines],
        "opening": [f"`{line}`" for line in opening],
    }
    if not opening:
        return Message(
            "the record does not say how the game stands here; that needs {lines:and}", **facts
        )
    if not lines:
        return Message(
            "the record does not say how the game stands here; that needs {opening:and} at the "
            "top of the round, with no `?`",
            **facts,
        )
    return Message(
        "the record does not say how the game stands here; that needs {lines:and}; and "
        "{opening:and} at the top of the round, with no `?`",
        **facts,
    )
