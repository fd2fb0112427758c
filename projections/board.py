"""Rebuilds the table from a game's events, and gives it as one viewer sees it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.run import Run


class Board(NamedTuple):
    """Every drawing, and every `state` in JSON, is made of this."""

    game: str
    state: Json  # each game's `view.py` gives its keys and their types
    scores: Totals
    finished: bool


def rebuild(judgement: Judgement, moments: Iterable[Moment]) -> Run:
    """The table after these moments, which are the first of the judged game."""
    return Run(judgement.record.setup, strict=is_strict(judgement)).play(moments)


def is_strict(judgement: Judgement) -> bool:
    """A record that writes down every secret line is held to that in its what-ifs too."""
    final = judgement.run
    if final.strict:
        return True
    return final.rounds.stepped_in is not None and not final.rules.partial.omits_lines(final.table)


def board_of(run: Run, viewer: int) -> Board:
    """What differs between the readings of an unknown step is shown as unknown."""
    rivals = [rival.table for rival in run.other_readings]
    state = run.rules.view.state(run.table, viewer, *rivals)
    return Board(run.rules.name, dict(state), run.scores_by_name(), run.finished)
