"""Faults that may be the sheet's and no player's: a line left out, or the seats listed wrongly."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy

from tablelog.domain.events.lines import Skip
from tablelog.domain.events.rulings import Close, Repay
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.referee.faults.insertions import Insertion, holes, round_lines
from tablelog.domain.referee.faults.located import Located, find_faults
from tablelog.domain.rules.setup import Setup

_MOST_TRIED = 12  # faults of their own; each costs a few readings of the whole game


def other_starter(setup: Setup, line_of_play: LineOfPlay, faults: Sequence[Located]) -> int | None:
    """The seat that clears every fault if it, and not the first one named, starts round 1."""
    if any(located.out_of_turn for located in faults):
        for seat in range(1, len(setup.players)):
            reseated = copy(setup)
            reseated.starter = seat
            if not find_faults(reseated, line_of_play)[1]:
                return seat
    return None


def with_missing_lines(
    setup: Setup, line_of_play: LineOfPlay, faults: list[Located]
) -> list[Located]:
    """Marks each fault that one more line would clear. All else that it clears follows from it."""
    moments = [m for m in line_of_play.live() if m.in_play or isinstance(m.event, Close | Repay)]
    found = {located.key: located for located in faults}
    standing: set[Hashable] = set(found)
    roots = [f for f in faults if f.cause is None and not (f.fault.firm or f.fault.clerical)]
    explained: Moment | None = None
    for fault in roots[:_MOST_TRIED]:
        if fault.key not in standing or fault.moment is explained:
            continue
        if round_line := _missing_round_line(setup, moments, fault, len(standing)):
            # Every line below it has been read as part of the wrong round.
            below = faults[faults.index(fault) + 1 :]
            found |= _as_cause(fault._replace(missing=round_line.event), below)
            break
        for insertion in holes(moments, fault, len(setup.players)):
            amended, left = _with_lines(setup, moments, insertion)
            gone = standing - left.keys()
            cleared = [located for located in faults if located.key in gone]
            # Without its `...` a look at the table was set aside, so with it more may be found.
            is_skip = isinstance(insertion.event, Skip)
            if cleared[:1] != [fault] or not (is_skip or left.keys() <= standing):
                continue
            cause = fault._replace(missing=insertion.event, passed_over_at=insertion.passed_over_at)
            found |= _as_cause(cause, cleared[1:])
            if is_skip:
                for key, now in left.items():
                    found[key] = found.get(key, now)._replace(fault=now.fault)
            moments, standing, explained = amended, set(left), fault.moment
            break
    indexes = {moment.key: index for index, moment in enumerate(line_of_play.moments)}
    return sorted(found.values(), key=lambda located: indexes[located.moment.key])


def _as_cause(cause: Located, knock_ons: Sequence[Located]) -> dict[Hashable, Located]:
    marked = {other.key: other._replace(cause=cause) for other in knock_ons}
    return {**marked, cause.key: cause}


def _with_lines(
    setup: Setup, moments: list[Moment], insertion: Insertion
) -> tuple[list[Moment], dict[Hashable, Located]]:
    """The moments with the forgotten lines, and the faults that they then have."""
    amended, event = list(moments), insertion.event
    for index in reversed(insertion.indexes):
        amended.insert(index, Moment(event, None, Entry(event), -1))
    # Below a forgotten `...`, what a step leaves unsaid is unknown. Below one forgotten step, not.
    first_own = insertion.indexes[0] if isinstance(event, Skip) else len(amended)
    mark_surroundings(amended, first_own)
    return amended, {located.key: located for located in find_faults(setup, LineOfPlay(amended))[1]}


def _missing_round_line(
    setup: Setup, moments: list[Moment], fault: Located, standing: int
) -> Insertion | None:
    for insertion in round_lines(moments, fault):
        left = _with_lines(setup, moments, insertion)[1]
        fits = all(other.moment.event is not insertion.event for other in left.values())
        if fits and fault.key not in left and len(left) < standing:
            return insertion
    return None
