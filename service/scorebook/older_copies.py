"""Tells a copy of a stored game that was made before its recorder undid or edited a line."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.corrections.carrying import table_lines
from tablelog.domain.events.lines import Event
from tablelog.domain.record.record import Record


def line_taken_back(game: GameAggregate, record: Record) -> Event | None:
    """The first line at which the record leaves the game, if the game once had it there."""
    if not game.before_edits or record.setup.players != game.header.setup.players:
        return None
    lines = table_lines(record.entries)
    shared = _in_common(lines, table_lines(game.entries))
    if any(_in_common(lines, table_lines(once)) > shared for once in game.before_edits):
        return lines[shared]
    return None


def _in_common(ours: Sequence[Event], theirs: Sequence[Event]) -> int:
    """How many first lines are the same."""
    pairs = list(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in enumerate(pairs) if one != other), len(pairs))
