"""Fills in a play's unknowns from boards seen below it, if no hole can have changed them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tablelog.domain.divinare.actions import (
    COLOURS,
    NOT_KNOWN,
    UNKNOWN_SPACE,
    BoardSeen,
    Play,
    Space,
)
from tablelog.domain.divinare.effects import take
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Event, Hole, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.hindsight import Hindsight


def take_in_hindsight(
    table: Table, step: StepEvent, hindsight: Hindsight, strict: bool, effects: Effects
) -> Sequence[Fault]:
    if isinstance(step, Play) and (table.unknown.has_holes or step.space == UNKNOWN_SPACE):
        below, tokens = hindsight.below, table.tokens[step.colour]
        for seat, space in enumerate(tokens):
            if space == UNKNOWN_SPACE and seat != step.seat:
                tokens[seat] = _seen_later(table, step.colour, seat, below)
        if step.space == UNKNOWN_SPACE:
            step = replace(step, space=_seen_later(table, step.colour, step.seat, below))
        if table.unknown.turn and (played := _played_before(table, below)) is not None:
            table.turn = (table.start + played) % table.seats
            table.unknown.turn = False
    return take(table, step, strict, effects)


def _seen_later(table: Table, colour: int, seat: int, below: Sequence[Event]) -> Space:
    """Where a board line below shows the token, if its owner cannot have moved it since."""
    for event in below:
        if isinstance(event, BoardSeen) and event.colour == colour and event.shows(seat):
            space = dict(event.tokens).get(seat)
            on_the_board = space is None or table.has_space(colour, space)
            return space if on_the_board else UNKNOWN_SPACE
        if isinstance(event, Round | Skip) or event == UnknownStep(seat):
            break
        if isinstance(event, Play) and (event.seat, event.colour) == (seat, colour):
            break
    return UNKNOWN_SPACE


def _played_before(table: Table, below: Sequence[Event]) -> int | None:
    """How many cards lay on the boards before the play, if all four are counted below it."""
    counts: dict[int, int] = {}
    plays = 1
    for event in below:
        if isinstance(event, Round | Hole):
            break
        if isinstance(event, BoardSeen) and event.count != NOT_KNOWN:
            counts[event.colour] = event.count
        elif isinstance(event, Play):
            counts, plays = {}, plays + 1
        if len(counts) == len(COLOURS):
            total = sum(counts.values())
            # Full boards are the round's last picture, which says nothing of when this play came.
            return total - plays if table.played + plays <= total < table.seating.plays else None
    return None
