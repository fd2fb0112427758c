"""Faults that may be the sheet's and no player's: a line left out, or the seats listed wrongly."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy

from tablelog.domain.events.lines import Skip
from tablelog.domain.events.rulings import Close, Repay
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.referee.faults.insertions import Insertion, headings, holes
from tablelog.domain.referee.faults.located import Located, find_faults
from tablelog.domain.rules.setup import Setup

_MOST_TRIED = 12  # faults of their own; each costs a few readings of the whole game


def other_starter(setup: Setup, line: LineOfPlay, faults: Sequence[Located]) -> int | None:
    """The seat that clears every fault if it, and not the first one named, starts round 1."""
    if any(located.out_of_turn for located in faults):
        for seat in range(1, len(setup.players)):
            reseated = copy(setup)
            reseated.starter = seat
            if not find_faults(reseated, line)[1]:
                return seat
    return None


def with_missing_lines(setup: Setup, line: LineOfPlay, faults: list[Located]) -> list[Located]:
    """Marks each fault that one more line would clear. All else that it clears follows from it."""
    moments = [m for m in line.live() if m.in_play or isinstance(m.event, Close | Repay)]
    found = {f.key: f for f in faults}
    standing: set[Hashable] = set(found)
    roots = [f for f in faults if f.cause is None and not (f.fault.firm or f.fault.clerical)]
    explained: Moment | None = None
    for fault in roots[:_MOST_TRIED]:
        if fault.key not in standing or fault.moment is explained:
            continue
        if heading := _missing_heading(setup, moments, fault, len(standing)):
            # Every line below it has been read as part of the wrong round.
            cause = fault._replace(missing=heading.line)
            below = faults[faults.index(fault) :]
            found |= {other.key: other._replace(cause=cause) for other in below}
            found[fault.key] = cause
            break
        for insertion in holes(moments, fault, len(setup.players)):
            amended, left = _with_lines(setup, moments, insertion)
            cleared = [located for located in faults if located.key in standing - left.keys()]
            # Without its `...` a look at the table was set aside, so with it more may be found.
            is_skip = isinstance(insertion.line, Skip)
            if cleared[:1] == [fault] and (is_skip or left.keys() <= standing):
                cause = fault._replace(
                    missing=insertion.line, passed_over_at=insertion.passed_over_at
                )
                found[fault.key] = cause
                found |= {other.key: other._replace(cause=cause) for other in cleared[1:]}
                for key, now in left.items() if is_skip else ():
                    found[key] = found.get(key, now)._replace(fault=now.fault)
                moments, standing, explained = amended, set(left), fault.moment
                break
    places = {(moment.order, moment.ref): place for place, moment in enumerate(line.moments)}
    return sorted(found.values(), key=lambda each: places[each.moment.order, each.moment.ref])


def _with_lines(
    setup: Setup, moments: list[Moment], insertion: Insertion
) -> tuple[list[Moment], dict[Hashable, Located]]:
    """The moments with the forgotten lines, and the faults that they then have."""
    amended, line = list(moments), insertion.line
    for place in reversed(insertion.places):
        amended.insert(place, Moment(line, None, Entry(line), -1))
    # One forgotten step does not make notes of a whole record. A forgotten `...` does.
    mark_surroundings(amended, insertion.places[0] if isinstance(line, Skip) else len(amended))
    return amended, {located.key: located for located in find_faults(setup, LineOfPlay(amended))[1]}


def _missing_heading(
    setup: Setup, moments: list[Moment], fault: Located, standing: int
) -> Insertion | None:
    for insertion in headings(moments, fault):
        left = _with_lines(setup, moments, insertion)[1]
        fits = all(other.moment.event is not insertion.line for other in left.values())
        if fits and fault.key not in left and len(left) < standing:
            return insertion
    return None
