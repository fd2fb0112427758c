"""Whether a player only made the better move a little later."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.replays.position import Position
from tablelog.replays.reviews.weighing import lead


def cost_of_waiting(position: Position, better: StepEvent) -> float | None:
    """What the real order cost against making `better` first, with all else as it was played.

    None if the player did not make it in that round, or if the two orders cannot be compared.
    """
    run, portable = position.run, position.run.rules.moves.portable
    events = (moment.event for moment in position.ahead)
    known = takewhile(lambda e: type(e) is not Round and not is_hole(run.setup, e), events)
    real = [portable(event) for event in known if isinstance(event, StepEvent)]
    if better not in real or better.seat is None:
        return None
    stop = real.index(better) + 1
    waiting = iter([better, *(step for step in real if step.seat == better.seat)])
    swapped = [next(waiting) if step.seat == better.seat else step for step in real[:stop]]
    ours, theirs = _after(run, swapped), _after(run, real[:stop])
    if ours is None or theirs is None:
        return None
    if Position(ours).identity(better.seat) == Position(theirs).identity(better.seat):
        return 0
    ours, theirs = _after(ours, real[stop:]), _after(theirs, real[stop:])
    if ours and theirs and ours.table.over and theirs.table.over and not run.rules.bot.HIDDEN_HANDS:
        return sum(lead(ours, better.seat).values()) - sum(lead(theirs, better.seat).values())
    return None


def _after(start: Run, steps: Sequence[Event]) -> Run | None:
    run = start.copy()
    return None if any(run.take(step) for step in steps) else run
