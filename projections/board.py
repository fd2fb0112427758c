"""The table as one viewer sees it. Every drawing, and every `state` in JSON, is made of this."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.run import Run


class Board(NamedTuple):
    game: str
    state: Json  # each game's `view.py` gives its keys and their types
    scores: Totals
    finished: bool


def board_of(run: Run, viewer: int) -> Board:
    """What differs between the readings of an unknown step is shown as unknown."""
    rivals = [rival.table for rival in run.rivals]
    state = run.rules.view.state(run.table, viewer, *rivals)
    return Board(run.rules.name, dict(state), run.scores_by_name(), run.finished)
