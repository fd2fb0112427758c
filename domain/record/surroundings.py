"""Tells each line what the lines around it mean for it, so that one pass can judge them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tablelog.domain.events.lines import (
    Event,
    Hole,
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
from tablelog.domain.record.seeds import pledges
from tablelog.domain.rules.hindsight import LINES_AHEAD, Hindsight


def mark_surroundings(moments: list[Moment], first_own: int = 0) -> None:
    """A hole makes notes of the lines below it only from `first_own` on, and those above stay
    as they were: a branch's moves are chosen and not observed."""
    places = [n for n, moment in enumerate(moments) if moment.in_play]
    lines = [moments[n].event for n in places]
    ends = _unwritten_ends(lines)
    if (last := _closing_result(moments, places)) is not None:
        ends[last] = tuple(line for line in lines[last:] if isinstance(line, Sighting))
    stops, holed = _last_sightings(lines), False
    for index, place in enumerate(places):
        moment, hindsight = moments[place], None
        holed |= place >= first_own and isinstance(moment.event, Hole)
        if isinstance(moment.event, PlayerStep):
            was_holed = moment.hindsight is not None and moment.hindsight.after_a_hole
            after_a_hole = holed if place >= first_own else was_holed
            if after_a_hole or stops[index] > index:
                hindsight = Hindsight(after_a_hole, lines, index + 1, stops[index] + 1)
        elif index == last:
            hindsight = Hindsight(False, lines, index + 1, len(lines))
        if hindsight or moment.hindsight or index in ends or moment.stated is not None:
            moments[place] = moment._replace(stated=ends.get(index), hindsight=hindsight)
    _mark_recounts(moments)


def _mark_recounts(moments: list[Moment]) -> None:
    for ruling in [moment for moment in moments if moment.ruling and moment.live]:
        if isinstance(ruling.event, Correct) and ruling.event.totals:
            for place in indexes_of(moments, ruling.event.target):
                given = dict((*moments[place].recounted, *ruling.event.totals))
                moments[place] = moments[place]._replace(recounted=tuple(given.items()))


def _last_sightings(lines: Sequence[Event]) -> list[int]:
    """For each line: how far down something is seen that may bear on it. What follows a result
    is the end of the game, and any play may lie between."""
    stops, last, holed = [], -1, False
    seen: list[bool] = []
    for line in lines:
        holed = isinstance(line, Hole) or (holed and not isinstance(line, Round))
        seen.append(isinstance(line, Sighting) or (holed and isinstance(line, TableStep)))
    for index in reversed(range(len(lines))):
        if isinstance(lines[index], Result):
            last = -1
        elif seen[index] and last < 0:
            last = index
        stops.append(min(last, index + LINES_AHEAD))
    return stops[::-1]


def _closing_result(moments: Sequence[Moment], places: Sequence[int]) -> int | None:
    """The first result line below all play. A host knows when its game ends, and `close` says
    that this one ended where the record stops."""
    found = None
    for index in reversed(range(len(places))):
        event = moments[places[index]].event
        if isinstance(event, StepEvent | Skip | Round):
            break
        if isinstance(event, Result):
            found = index
    if found is None or any(
        m.live and isinstance(m.event, Close) for m in moments[places[found] :]
    ):
        return None
    return None if pledges([moment.entry for moment in moments]) else found


def _unwritten_ends(lines: Sequence[Event]) -> dict[int, tuple[Sighting, ...]]:
    """The lines at which a round may end though no step says so, each with what is seen below."""
    starts = [index for index, line in enumerate(lines) if type(line) is Round]
    return {
        start + place: tuple(e for e in lines[start + place : stop] if isinstance(e, Sighting))
        for start, stop in pairwise([*starts, len(lines)])
        for place in _ends_of_round(lines[start:stop], lines[stop] if stop < len(lines) else None)
    }


def _ends_of_round(events: Sequence[Event], following: Event | None) -> list[int]:
    places = reversed(range(len(events)))
    last = next((n for n in places if isinstance(events[n], StepEvent | Skip)), None)
    if last is None:
        # A round line typed twice is a slip, not a round taken on trust.
        return [0] if len(events) > 1 or following not in (None, events[0]) else []
    if last == len(events) - 1 and isinstance(events[last], Skip):
        return [last]
    return [n for n in range(last, len(events)) if type(events[n]) is Score]
