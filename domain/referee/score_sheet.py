"""Holds each `score` and `result` line against the totals that the table gives, or their bounds."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from tablelog.domain.events.lines import Result, Score
from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.setup import Setup

# Left by a fault after which whole steps are missing from the totals, or count twice.
LOST = "lost"
_START = (Anchor(0, 0),)
_MOST_ANCHORS = 4


class Declared(NamedTuple):
    """One player's total in one line."""

    seat: int
    stated: int
    computed: int | None  # None where it is taken on trust
    wrong: bool = False
    continues: bool = True  # it can have been added on to the sheet's last total, right or wrong
    possible: PossibleTotal | None = None  # where it is not computed


class ScoreSheet(NamedTuple):
    """What the table has written down so far. All mappings are by seat."""

    lines: tuple[tuple[Declared, ...], ...] = ()
    signed: Mapping[int, int] = {}  # final totals known only from the result line
    differences: Mapping[int, int] = {}  # the latest total's error
    lost_at: Mapping[int, int] = {}  # the round of an upset that is not yet seen in a total
    # What the next total may build on: after a wrong one, that and the last that was right.
    anchors: Mapping[int, tuple[Anchor, ...]] = {}

    def with_a_line_left_out(self) -> ScoreSheet:
        return self._replace(lines=(*self.lines, ()))

    def with_recount(self, totals: Sequence[tuple[int, int]]) -> ScoreSheet:
        """The next total may build on what a ruling gives the last line, or on what it says."""
        anchors = dict(self.anchors)
        for seat, total in totals:
            *earlier, written = anchors.get(seat, _START)
            anchors[seat] = (*earlier, Anchor(written.round, total, total - written.total), written)
        return self._replace(anchors=anchors)


class Comparison:
    """Of one line. `sheet` is as the line leaves it, and the table takes what it did not know."""

    def __init__(
        self, setup: Setup, table: Any, sheet: ScoreSheet, line: Score, case: str, finished: bool
    ) -> None:
        """`case` picks the sentence for a total that is not the computed one."""
        self._setup, self._table, self._case = setup, table, case
        self._final, self._before = isinstance(line, Result), sheet
        self._round = table.round if table.over else table.round - 1
        self._anchors, self._differences = dict(sheet.anchors), dict(sheet.differences)
        self.faults: list[Fault] = []
        totals = setup.rules.scoring.totals(table, self._final)
        signed, lost_at, own = dict(sheet.signed), dict(sheet.lost_at), []
        for seat, stated in line.totals:
            computed = totals[seat]
            if computed is None and self._final:
                computed = signed.get(seat)
            if computed is not None:
                own.append(self._against_total(seat, stated, computed))
                lost_at.pop(seat, None)
            elif not self._final:
                own.append(self._against_bounds(seat, stated))
                setup.rules.partial.trust_total(table, seat, stated)
            elif finished:
                own.append(self._against_bounds(seat, stated))
                signed[seat] = stated
        lines = (*sheet.lines, tuple(own))
        self.sheet = ScoreSheet(lines, signed, self._differences, lost_at, self._anchors)

    def _move_anchor(self, seat: int, *totals: int, keep_earlier: bool = False) -> None:
        earlier = self._anchors.get(seat, _START) if keep_earlier else ()
        anchors = (*earlier, *(Anchor(self._round, total) for total in totals))
        self._anchors[seat] = anchors[-_MOST_ANCHORS:]

    def _against_total(self, seat: int, stated: int, computed: int) -> Declared:
        table, rules, difference = self._table, self._setup.rules, stated - computed
        last_difference = self._differences.get(seat)
        self._differences[seat] = difference
        if not difference:
            self._move_anchor(seat, stated)
            return Declared(seat, stated, computed)
        upset = () if table.over else rules.legality.unsettled(table)
        follows: list[Hashable] = [(LOST, self._before.lost_at.get(seat)), *upset]
        widest = self._widest(seat) if table.over else []
        continues = _continues(widest, stated)
        # The same error again, or the table has taken on trust a total that the sheet left behind.
        if last_difference == difference or not (continues or last_difference):
            follows.insert(0, ("total", seat))
        keys = tuple(rules.scoring.rests_on(table, seat))
        fault = self._fault(self._case, seat, stated, keys, computed=computed)
        if table.over and self._setup.edition.assumed(keys):
            fault = self._whatever_the_estimates(fault, seat, stated, widest, "score-any-marks")
        self.faults.append(fault._replace(follows=tuple(follows)))
        self._move_anchor(seat, computed, stated, keep_earlier=fault.certain)
        return Declared(seat, stated, computed, wrong=True, continues=continues)

    def _widest(self, seat: int) -> list[Bounds]:
        partial, anchors = self._setup.rules.partial, self._anchors.get(seat, _START)
        return [partial.whatever_the_estimates(self._table, seat, since) for since in anchors]

    def _against_bounds(self, seat: int, stated: int) -> Declared:
        table, partial = self._table, self._setup.rules.partial
        self._differences[seat] = 0
        if not table.round or seat in self._before.lost_at:
            self._move_anchor(seat, stated)
            return Declared(seat, stated, None)
        anchors = self._anchors.get(seat, _START)
        possible = [partial.possible_total(table, seat, self._final, since) for since in anchors]
        fitting = [each for each in possible if each.bounds.allows(stated)]
        if fitting:
            self._move_anchor(seat, stated)
            return Declared(seat, stated, None, False, fitting[-1] is possible[-1], fitting[-1])
        bounds, parts, keys, _ = possible[-1]
        bound, parts = bounds.in_words(stated), f": {parts}" if parts else ""
        fault = self._fault("score-bound", seat, stated, keys, bound=bound, parts=parts)
        widest = self._widest(seat)
        self.faults.append(self._whatever_the_estimates(fault, seat, stated, widest, "score-bound"))
        self._move_anchor(seat, stated, keep_earlier=True)
        return Declared(seat, stated, None, wrong=True, possible=possible[-1])

    def _whatever_the_estimates(
        self, fault: Fault, seat: int, stated: int, widest: Sequence[Bounds], case: str
    ) -> Fault:
        """The fault, made certain if no other figures would give the stated total."""
        if seat in self._before.lost_at or any(bounds.allows(stated) for bounds in widest):
            return fault
        facts = {**fault.facts, "bound": widest[-1].in_words(stated)}
        return fault._replace(case=case, facts=facts, certain=True)

    def _fault(
        self, case: str, seat: int, stated: int, keys: Sequence[str], **facts: object
    ) -> Fault:
        line = "result" if self._final else "score"
        facts |= {"line": line, "open": self._table.round, "stated": stated}
        return Fault("record/score", case, facts, tuple(keys), (("total", seat),), seat=seat)


def _continues(widest: Sequence[Bounds], stated: int) -> bool:
    """Unless it cannot have been added on to the sheet's last total, but can to another."""
    fits = [bounds.allows(stated) for bounds in widest]
    return not any(fits) or fits[-1]
