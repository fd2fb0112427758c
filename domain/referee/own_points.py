"""Tells `score` lines that hold each round's own points from running totals.

Such lines are read as `earned` lines. They keep their text and their references, so seals and
rulings still fit.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Earned, Result, Score
from tablelog.domain.events.rulings import Adjust, Correct
from tablelog.domain.record.line_of_play import LineKey, LineOfPlay, Moment, indexes_of
from tablelog.domain.referee.run import Run
from tablelog.domain.referee.score_sheet import Declared


class _Number(NamedTuple):
    """One player's number in one line, judged in both readings."""

    moment: Moment  # as own points
    running: Declared
    own: Declared

    @property
    def round(self) -> int:
        """0 for the result."""
        return self.moment.ref.round if self.moment.ref else 0

    @property
    def fits_only_as_own(self) -> bool:
        """A 0 tells nothing, since a round that stops short gives that to everyone."""
        own = self.own
        return self.running.wrong and own.of_round and own.computed == own.stated != 0

    @property
    def fits_only_as_running(self) -> bool:
        return self.own.wrong and not self.running.wrong


def as_own_points(line_of_play: LineOfPlay, keys: Collection[LineKey]) -> LineOfPlay:
    if not keys:
        return line_of_play
    moments = [
        m._replace(event=Earned(m.event.totals)) if type(m.event) is Score and m.key in keys else m
        for m in line_of_play.moments
    ]
    return line_of_play._replace(moments=moments)


def lines_of_own_points(line_of_play: LineOfPlay, run: Run) -> frozenset[LineKey]:
    """Empty unless it is evident for most players. `run` has read the lines as running totals."""
    seats = len(run.setup.players)
    failing = {each.seat for line in run.sheet.lines for each in line if each.wrong}
    if 2 * len(failing) <= seats or not (keys := _candidates(line_of_play)):
        return frozenset()
    numbers = list(_numbers(as_own_points(line_of_play, keys), run))
    by_seat = [[each for each in numbers if each.own.seat == seat] for seat in range(seats)]
    if 2 * sum(_has_own_points(by_seat[seat]) for seat in failing) <= seats:
        return frozenset()
    if any(_rules_on_a_running_total(line_of_play, theirs) for theirs in by_seat):
        return frozenset()
    # One line of running totals may stand among them, as the last often does.
    lead: Counter[LineKey] = Counter()
    for each in numbers:
        lead[each.moment.key] += 1 if each.fits_only_as_running else -1
    return frozenset(key for key in keys if lead[key] <= 0)


def _candidates(line_of_play: LineOfPlay) -> set[LineKey]:
    """A player's second score in a round is a total, and so is one below the result."""
    keys: set[LineKey] = set()
    scored: dict[int, set[int]] = defaultdict(set)  # the seats, by round
    for moment in line_of_play.moments:
        event, ref = moment.event, moment.ref
        if isinstance(event, Result) and moment.live and scored:
            break
        if ref and ref.round and ref.kind == "score" and isinstance(event, Score):
            seats = {seat for seat, _ in event.totals}
            if scored[ref.round].isdisjoint(seats):
                keys.add(moment.key)
            if moment.live:
                scored[ref.round] |= seats
    return keys


def _numbers(as_own: LineOfPlay, as_running: Run) -> Iterator[_Number]:
    live = as_own.live()
    run = Run(as_running.setup, strict=as_running.strict).play(live)
    lines = [moment for moment in live if isinstance(moment.event, Score)]
    for moment, running, own in zip(lines, as_running.sheet.lines, run.sheet.lines, strict=True):
        by_seat = {each.seat: each for each in running}
        yield from (_Number(moment, by_seat[e.seat], e) for e in own if e.seat in by_seat)


def _has_own_points(numbers: Sequence[_Number]) -> bool:
    """Whether more of one player's numbers bear that reading out than are wrong in it."""
    support = sum(each.fits_only_as_own for each in numbers)
    points = {each.round: each.own.stated for each in reversed(numbers) if each.own.of_round}
    signed = [each.own.stated for each in numbers if isinstance(each.moment.event, Result)]
    # Where the last number is the result too, the sum tells nothing.
    if len(points) > 1 and signed and signed[-1] == sum(points.values()) != points[max(points)]:
        support += 1
    return support > sum(each.own.wrong for each in numbers)


def _rules_on_a_running_total(line_of_play: LineOfPlay, numbers: Sequence[_Number]) -> bool:
    """Whether an official has brought one of a player's scores up to the running total. Read as
    the round's points, that number would count the earlier rounds twice."""
    counted: dict[int, int] = {}  # by round
    for each in numbers:
        own = each.own
        if not own.of_round or each.round in counted:
            continue
        counted[each.round] = own.stated if own.computed is None else own.computed
        total = sum(counted.values())
        if each.running.of_round or total in (own.stated, counted[each.round]):
            continue
        if total in _values_ruled(line_of_play.moments, each):
            return True
    return False


def _values_ruled(moments: Sequence[Moment], number: _Number) -> Iterator[int | None]:
    for moment in moments:
        ruling = moment.event
        if isinstance(ruling, Correct):
            ref, value = ruling.target, dict(ruling.totals).get(number.own.seat)
        elif isinstance(ruling, Adjust) and ruling.for_ref and ruling.seat == number.own.seat:
            ref, value = ruling.for_ref, number.own.stated + ruling.points
        else:
            continue
        if moment.live and number.moment.key in (moments[n].key for n in indexes_of(moments, ref)):
            yield value
