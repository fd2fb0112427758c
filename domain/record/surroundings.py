"""Tells each line what the lines around it mean for it, so that one pass can judge them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tablelog.domain.events.lines import (
    Earned,
    Event,
    Hole,
    Places,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
    TableStep,
)
from tablelog.domain.events.rulings import Close, Correct
from tablelog.domain.record.line_of_play import Moment, indexes_of
from tablelog.domain.record.seeds import seed_commitments
from tablelog.domain.rules.hindsight import LINES_AHEAD, Hindsight


def mark_surroundings(moments: list[Moment], first_own: int = 0) -> None:
    """Sets `stated`, `hindsight` and `recounted` of each moment.

    Below a hole, what a step leaves unsaid is unknown. Only holes from `first_own` on have that
    effect, since a branch's moves are chosen and not observed.
    """
    in_play = [index for index, moment in enumerate(moments) if moment.in_play]
    events = [moments[index].event for index in in_play]
    ends = _unwritten_ends(events)
    result = _closing_result(moments, in_play)
    if result is not None:
        ends[result] = _sightings(events[result:])
    stops, below_a_hole = _last_sightings(events), False
    for nth, index in enumerate(in_play):
        moment, hindsight = moments[index], None
        if index >= first_own and isinstance(moment.event, Hole):
            below_a_hole = True
        if isinstance(moment.event, PlayerStep):
            if index >= first_own:
                after_a_hole = below_a_hole
            else:
                after_a_hole = moment.hindsight is not None and moment.hindsight.after_a_hole
            if after_a_hole or stops[nth] > nth:
                hindsight = Hindsight(after_a_hole, events, nth + 1, stops[nth] + 1)
        elif nth == result:
            hindsight = Hindsight(False, events, nth + 1, len(events))
        if hindsight or moment.hindsight or nth in ends or moment.closing_sightings is not None:
            moments[index] = moment._replace(closing_sightings=ends.get(nth), hindsight=hindsight)
    _mark_recounts(moments)


def _sightings(events: Sequence[Event]) -> tuple[Sighting, ...]:
    return tuple(event for event in events if isinstance(event, Sighting))


def _mark_recounts(moments: list[Moment]) -> None:
    for ruling in [moment for moment in moments if moment.ruling and moment.live]:
        if isinstance(ruling.event, Correct) and ruling.event.totals:
            for index in indexes_of(moments, ruling.event.target):
                given = dict((*moments[index].recounted, *ruling.event.totals))
                moments[index] = moments[index]._replace(recounted=tuple(given.items()))


def _last_sightings(lines: Sequence[Event]) -> list[int]:
    """For each line: how far down something is seen that may bear on it. What follows a result
    is the end of the game, and any play may lie between."""
    stops, last, below_a_hole = [], -1, False
    seen: list[bool] = []
    for line in lines:
        below_a_hole = isinstance(line, Hole) or (below_a_hole and not isinstance(line, Round))
        seen.append(isinstance(line, Sighting) or (below_a_hole and isinstance(line, TableStep)))
    for index in reversed(range(len(lines))):
        if isinstance(lines[index], Result):
            last = -1
        elif seen[index] and last < 0:
            last = index
        stops.append(min(last, index + LINES_AHEAD))
    return stops[::-1]


def _closing_result(moments: Sequence[Moment], in_play: Sequence[int]) -> int | None:
    """Which of the lines in play is the first result below all steps, or else the last places.

    None if that does not end the game: a host knows when its game ends, and `close` says that
    this one ended where the record stops.
    """
    found = None
    for nth in reversed(range(len(in_play))):
        event = moments[in_play[nth]].event
        if isinstance(event, StepEvent | Skip | Round):
            break
        if isinstance(event, Result) or (isinstance(event, Places) and found is None):
            found = nth
    if found is None or seed_commitments([moment.entry for moment in moments]):
        return None
    is_closed = any(m.live and isinstance(m.event, Close) for m in moments[in_play[found] :])
    return None if is_closed else found


def _unwritten_ends(events: Sequence[Event]) -> dict[int, tuple[Sighting, ...]]:
    """The lines at which a round may end though no step says so, each with what is seen below."""
    starts = [index for index, event in enumerate(events) if type(event) is Round]
    ends = {}
    for start, stop in pairwise([*starts, len(events)]):
        following = events[stop] if stop < len(events) else None
        for offset in _ends_of_round(events[start:stop], following):
            ends[start + offset] = _sightings(events[start + offset : stop])
    return ends


def _ends_of_round(events: Sequence[Event], following: Event | None) -> list[int]:
    indexes = reversed(range(len(events)))
    last = next((n for n in indexes if isinstance(events[n], StepEvent | Skip)), None)
    if last is None:
        # A round line typed twice is a slip, not a round taken on trust.
        is_alone = len(events) == 1 and following in (None, events[0])
        return [] if is_alone else [0]
    if last == len(events) - 1 and isinstance(events[last], Skip):
        return [last]
    return [n for n in range(last, len(events)) if type(events[n]) in (Score, Earned)]
