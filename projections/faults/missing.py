"""Faults that may be the sheet's and no player's: a line left out, or the seats listed wrongly."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from itertools import islice, takewhile

from tablelog.domain.events.lines import (
    Event,
    Hole,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    Step,
    UnknownStep,
)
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
        if heading := _missing_heading(setup, moments, fault, len(standing)):
            # Every line below it has been read as part of the wrong round.
            cause = fault._replace(missing=heading)
            below = faults[faults.index(fault) :]
            found |= {other.key: other._replace(cause=cause) for other in below}
            found[fault.key] = cause
            break
        for place, hole in _insertions(setup, moments, fault):
            amended, left = _with_line(setup, moments, place, hole)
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


def _with_line(
    setup: Setup, moments: list[Moment], place: int, line: Hole | Round
) -> tuple[list[Moment], dict[Hashable, Located]]:
    """The moments with one more line, and the faults that they then have."""
    amended = [*moments[:place], Moment(line, None, Entry(line), -1), *moments[place:]]
    # One forgotten step does not make notes of a whole record. A forgotten `...` does.
    mark_surroundings(amended, place if isinstance(line, Skip) else len(amended))
    return amended, {located.key: located for located in find_faults(setup, Line(amended))[1]}


def _index_of(moments: Sequence[Moment], fault: Located) -> int:
    at = fault.moment
    return next((n for n, m in enumerate(moments) if (m.order, m.ref) == (at.order, at.ref)), 0)


def _missing_heading(
    setup: Setup, moments: list[Moment], fault: Located, standing: int
) -> Round | None:
    """The next round's line, if it clears the fault when it is put below the nearest score line."""
    if fault.fault.rule not in ("record/score", "record/round"):
        return None
    here = _index_of(moments, fault)
    above = takewhile(lambda n: type(moments[n].event) is not Round, range(here, -1, -1))
    for place in islice((n + 1 for n in above if type(moments[n].event) is Score), 2):
        ref, below = moments[place - 1].ref, [m.event for m in moments[place:] if m.in_play]
        rest_of_round = takewhile(lambda line: not isinstance(line, Round | Result), below)
        # A look at the table alone, below the score line, shows the round that was scored.
        if ref is None or not any(isinstance(e, Step | Skip | Score) for e in rest_of_round):
            continue
        if (heading := Round(ref.round + 1)) not in below:
            left = _with_line(setup, moments, place, heading)[1]
            fits = all(other.moment.event is not heading for other in left.values())
            if fits and fault.key not in left and len(left) < standing:
                return heading
    return None


def _insertions(setup: Setup, moments: list[Moment], fault: Located) -> Iterator[tuple[int, Hole]]:
    """Below the last step above the fault, the likeliest first."""
    at, here = fault.moment, _index_of(moments, fault)
    is_step = isinstance(at.event, Step)
    watched = _was_watched(setup, moments[here - 1].event, at.event) and not fault.out_of_turn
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


def _was_watched(setup: Setup, above: Event, line: Event) -> bool:
    """A look at the table just before a step shows what that step met, and a `?` of the player
    before shows that every turn was counted."""
    if isinstance(above, UnknownStep) and isinstance(line, PlayerStep):
        return line.seat == (above.seat + 1) % len(setup.players)
    return isinstance(above, Sighting) and isinstance(line, Step)


def _has_play(moments: Sequence[Moment]) -> bool:
    """Before the next round line."""
    for moment in moments:
        if isinstance(moment.event, Round):
            break
        if isinstance(moment.event, Step) and not moment.event.CHANCE:
            return True
    return False
