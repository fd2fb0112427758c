"""Whether a player only made the better move a little later."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.referee.run import Run
from tablelog.replays.position import Position
from tablelog.replays.reviews.lookahead import playouts_from, prospects_under


def cost_of_waiting(run: Run, steps: Sequence[StepEvent], better: StepEvent) -> float | None:
    """What the real steps cost against making `better` first, with all else as it was played.

    None if the player did not make it in that round, or if the two orders cannot be compared.
    """
    real, seat = list(map(run.rules.moves.portable, steps)), better.seat
    if better not in real or seat is None:
        return None
    stop = real.index(better) + 1
    # The player's own steps each move one turn later, and everyone else's stay where they were.
    own_steps = iter([better, *(step for step in real if step.seat == seat)])
    reordered = [next(own_steps) if step.seat == seat else step for step in real[:stop]]
    early, late = _after(run, reordered), _after(run, real[:stop])
    if early is None or late is None:
        return None
    if Position(early).identity(seat) == Position(late).identity(seat):
        return 0
    early, late = _after(early, real[stop:]), _after(late, real[stop:])
    if early is None or late is None or run.rules.view.HIDES_HANDS:
        return None
    if not (early.table.over and late.table.over):
        return None
    return _lead(early, seat) - _lead(late, seat)


def _after(start: Run, steps: Sequence[StepEvent]) -> Run | None:
    """None if one of the steps breaks a rule."""
    run = start.copy()
    return None if any(run.take(step) for step in steps) else run


def _lead(run: Run, seat: int) -> float:
    prospects = prospects_under(run.setup)
    prospects.weigh(playouts_from(run, 0).start(0))
    return prospects.lead(seat)
