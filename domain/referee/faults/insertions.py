"""Where a line that was forgotten may have stood, and which it was."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from tablelog.domain.events.lines import (
    Earned,
    Hole,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.events.refs import Ref
from tablelog.domain.record.line_of_play import Moment, has_hole
from tablelog.domain.referee.faults.located import Located


class Insertion(NamedTuple):
    event: Hole | Round
    indexes: Sequence[int]  # it goes above each of these moments
    passed_over_at: Ref | None = None


def round_lines(moments: Sequence[Moment], fault: Located) -> Iterator[Insertion]:
    """The next round's line, below the score line at the fault or the one above it."""
    if fault.fault.rule not in ("record/score", "record/round"):
        return
    if isinstance(fault.moment.event, Earned):
        return  # It may well stand below its own round's score line.
    above = _up_to_the_round_line(moments, _index_of(moments, fault))
    for index in islice((n + 1 for n in above if type(moments[n].event) is Score), 2):
        ref, below = moments[index - 1].ref, [m.event for m in moments[index:] if m.in_play]
        rest_of_round = takewhile(lambda event: not isinstance(event, Round | Result), below)
        # A look at the table alone, below the score line, shows the round that was scored.
        goes_on = any(
            isinstance(event, StepEvent | Skip) or type(event) is Score for event in rest_of_round
        )
        if ref and goes_on and Round(ref.round + 1) not in below:
            yield Insertion(Round(ref.round + 1), [index])


def holes(moments: Sequence[Moment], fault: Located, seats: int) -> Iterator[Insertion]:
    """The likeliest first."""
    here = _index_of(moments, fault)
    yield from _just_above(moments, here, fault, seats)
    if fault.seat is not None and (indexes := _passed_over(moments, here, fault.seat, seats)):
        yield Insertion(UnknownStep(fault.seat), indexes, moments[indexes[0]].ref)


def _index_of(moments: Sequence[Moment], fault: Located) -> int:
    key = fault.moment.key
    return next((index for index, moment in enumerate(moments) if moment.key == key), 0)


def _up_to_the_round_line(moments: Sequence[Moment], start: int) -> Iterator[int]:
    return takewhile(lambda n: type(moments[n].event) is not Round, range(start, -1, -1))


def _just_above(
    moments: Sequence[Moment], here: int, fault: Located, seats: int
) -> Iterator[Insertion]:
    """Below the last step above the fault."""
    event, is_about_order = fault.moment.event, fault.fault.rule.endswith(("/turn", "/choice"))
    if isinstance(event, StepEvent) and event.CHANCE:
        return
    if not is_about_order and _follows_without_a_gap(moments, here, seats):
        return
    is_step = isinstance(event, StepEvent)
    above = (
        n for n in reversed(range(here)) if isinstance(moments[n].event, StepEvent | Round | Skip)
    )
    index = here if is_step else next(above, -1) + 1
    if not index or (not is_step and moments[index - 1].closing_sightings is not None):
        return
    yield from (Insertion(UnknownStep(seat), [index]) for seat in range(seats))
    # A round with nothing but its set-up above the line, or nothing below it, lacks a skip.
    if not is_step and not (_has_play(moments[index - 1 :: -1]) and _has_play(moments[here:])):
        yield Insertion(Skip(), [index])


def _follows_without_a_gap(moments: Sequence[Moment], here: int, seats: int) -> bool:
    """A look at the table just before a step shows what that step met. After a hole the rules may
    not know the turn, but a like step or a `?` of the player before shows that none is missing."""
    above, event = moments[here - 1].event, moments[here].event
    if isinstance(above, PlayerStep) and isinstance(event, PlayerStep) and has_hole(moments[:here]):
        return type(above) in (UnknownStep, type(event)) and event.seat == (above.seat + 1) % seats
    return isinstance(above, Sighting) and isinstance(event, StepEvent)


def _passed_over(moments: Sequence[Moment], here: int, seat: int, seats: int) -> list[int]:
    """The steps that skip a seat's turn, since its last. After a hole that is read as a pass."""
    if not has_hole(moments[:here]):
        return []
    turns: list[tuple[int, int]] = []
    for index in _up_to_the_round_line(moments, here):
        step = moments[index].event
        if isinstance(step, PlayerStep) and not step.FOLLOW_UP:
            turns.insert(0, (index, step.seat))
        if isinstance(step, Skip) or (turns[:1] == [(index, seat)] and index != here):
            break
    return [
        index
        for (_, before), (index, mover) in pairwise(turns)
        if (seat - before - 1) % seats < (mover - before - 1) % seats
    ]


def _has_play(moments: Sequence[Moment]) -> bool:
    """Before the next round line."""
    for moment in moments:
        if isinstance(moment.event, Round):
            break
        if isinstance(moment.event, StepEvent) and not moment.event.CHANCE:
            return True
    return False
