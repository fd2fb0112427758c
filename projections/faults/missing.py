"""Faults that may be the sheet's and no player's: a line left out, or the seats listed wrongly."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from copy import copy

from tablelog.domain.events.lines import Hole, Round, Sighting, Skip, Step, UnknownStep
from tablelog.domain.events.rulings import Close, Repay
from tablelog.domain.record.line_of_play import Line, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.rules.setup import Setup
from tablelog.projections.faults.located import Located, find_faults

_MOST_TRIED = 12  # faults of their own; each costs a few readings of the whole game


def other_starter(setup: Setup, line: Line, faults: Sequence[Located]) -> int | None:
    """The seat that clears every fault if it, and not the first one named, starts round 1."""
    if any(located.out_of_turn for located in faults):
        for seat in range(1, len(setup.players)):
            reseated = copy(setup)
            reseated.starter = seat
            if not find_faults(reseated, line)[1]:
                return seat
    return None


def with_missing_lines(setup: Setup, line: Line, faults: list[Located]) -> list[Located]:
    """Marks each fault that one more line would clear. All else that it clears follows from it."""
    moments = [m for m in line.live() if m.in_play or isinstance(m.event, Close | Repay)]
    found = {f.key: f for f in faults}
    standing: set[Hashable] = set(found)
    roots = [f for f in faults if f.cause is None and not (f.fault.firm or f.fault.clerical)]
    explained: Moment | None = None
    for fault in roots[:_MOST_TRIED]:
        if fault.key not in standing or fault.moment is explained:
            continue
        for place, hole in _insertions(setup, moments, fault):
            amended = [*moments[:place], Moment(hole, None, Entry(hole), -1), *moments[place:]]
            # One forgotten step does not make notes of a whole record. A forgotten `...` does.
            mark_surroundings(amended, place if isinstance(hole, Skip) else len(amended))
            left = {located.key: located for located in find_faults(setup, Line(amended))[1]}
            cleared = [located for located in faults if located.key in standing - left.keys()]
            # Without its `...` a look at the table was set aside, so with it more may be found.
            is_skip = isinstance(hole, Skip)
            if cleared[:1] == [fault] and (is_skip or left.keys() <= standing):
                found[fault.key] = cause = fault._replace(missing=hole)
                found |= {other.key: other._replace(cause=cause) for other in cleared[1:]}
                for key, now in left.items() if is_skip else ():
                    found[key] = found.get(key, now)._replace(fault=now.fault)
                moments, standing, explained = amended, set(left), fault.moment
                break
    places = {(moment.order, moment.ref): place for place, moment in enumerate(line.moments)}
    return sorted(found.values(), key=lambda each: places[each.moment.order, each.moment.ref])


def _insertions(setup: Setup, moments: list[Moment], fault: Located) -> Iterator[tuple[int, Hole]]:
    """Below the last step above the fault, the likeliest first."""
    at = fault.moment
    here = next((n for n, m in enumerate(moments) if (m.order, m.ref) == (at.order, at.ref)), 0)
    is_step = isinstance(at.event, Step)
    # A look at the table just before a step shows what that step met.
    watched = is_step and isinstance(moments[here - 1].event, Sighting) and not fault.out_of_turn
    if watched or getattr(at.event, "CHANCE", False):
        return
    above = (n for n in reversed(range(here)) if isinstance(moments[n].event, Step | Round | Skip))
    place = here if is_step else next(above, -1) + 1
    if not place or (not is_step and moments[place - 1].stated is not None):
        return
    yield from ((place, UnknownStep(seat)) for seat in range(len(setup.players)))
    # A round with nothing but its set-up above the line, or nothing below it, lacks a skip.
    if not is_step and not (_has_play(moments[place - 1 :: -1]) and _has_play(moments[here:])):
        yield place, Skip()


def _has_play(moments: Sequence[Moment]) -> bool:
    """Before the next round line."""
    for moment in moments:
        if isinstance(moment.event, Round):
            break
        if isinstance(moment.event, Step) and not moment.event.CHANCE:
            return True
    return False
