"""A line of play's steps, each with the table before and after it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import END, START, Ref
from tablelog.domain.events.rulings import Adjust, Forfeit
from tablelog.domain.messages import Message
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.penalties import penalties_in
from tablelog.domain.referee.run import Run
from tablelog.projections.board import is_strict


class StepRange(NamedTuple):
    first: Ref | None = None
    last: Ref | None = None


WHOLE_GAME = StepRange()


class RecordedStep(NamedTuple):
    moment: int  # its index in the line of play
    ref: str
    event: StepEvent
    before: Run
    after: Run
    penalties: Sequence[Adjust | Forfeit]  # those made before it


@lru_cache(maxsize=1)
def recorded_steps(judgement: Judgement) -> Sequence[RecordedStep]:
    """Those that no ruling took out. A review's jobs name them by number, so they are kept."""
    run = Run(judgement.record.setup, strict=is_strict(judgement))
    found: list[RecordedStep] = []
    penalties: list[Adjust | Forfeit] = []
    for index, moment in enumerate(judgement.line_of_play.moments):
        if not moment.live:
            continue
        before, run = run, run.copy()
        run.follow(moment)
        if isinstance(moment.event, StepEvent) and moment.ref:
            found.append(RecordedStep(index, str(moment.ref), moment.event, before, run, penalties))
        penalties = penalties + penalties_in([moment.event])
    return found


def numbers_in(judgement: Judgement, steps: StepRange) -> list[int]:
    """Which of the recorded steps lie in the range."""
    line_of_play = judgement.line_of_play
    first = line_of_play.index_before(steps.first or START)
    stop = line_of_play.index_after(steps.last or END)
    if first > stop:
        raise TablelogError(
            Message("{first} lies after {last}", first=str(steps.first), last=str(steps.last))
        )
    recorded = recorded_steps(judgement)
    return [number for number, step in enumerate(recorded) if first <= step.moment < stop]
