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
    seat = better.seat
    # The player's own steps each move one turn later, and everyone else's stay where they were.
    own_steps = iter([better, *(step for step in real if step.seat == seat)])
    reordered = [next(own_steps) if step.seat == seat else step for step in real[:stop]]
    early, late = _after(run, reordered), _after(run, real[:stop])
    if early is None or late is None:
        return None
    if Position(early).identity(seat) == Position(late).identity(seat):
        return 0
    early, late = _after(early, real[stop:]), _after(late, real[stop:])
    if early is None or late is None or run.rules.bot.HIDDEN_HANDS:
        return None
    if not (early.table.over and late.table.over):
        return None
    return sum(lead(early, seat).values()) - sum(lead(late, seat).values())


def _after(start: Run, steps: Sequence[Event]) -> Run | None:
    """None if one of the steps breaks a rule."""
    run = start.copy()
    return None if any(run.take(step) for step in steps) else run
