"""The totals that the table has written down so far."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.rules.bounds import Anchor, PossibleTotal

# The trace of a fault after which whole steps are missing from the totals, or count twice.
LOST = "lost"
START_ANCHORS = (Anchor(0, 0),)
MOST_ANCHORS = 4


class Declared(NamedTuple):
    """One player's total in one line."""

    seat: int
    stated: int
    computed: int | None  # None where it is taken on trust
    wrong: bool = False
    continues: bool = True  # it can have been added on to the sheet's last total, right or wrong
    possible: PossibleTotal | None = None  # where it is not computed
    of_round: bool = False  # it is no total, but the points of one round


class ThisRound(NamedTuple):
    """How the sheet stood when the latest round began, and what it has said of it since."""

    totals: Sequence[int | None] = ()  # the table's
    differences: Mapping[int, int] = {}
    anchors: Mapping[int, tuple[Anchor, ...]] = {}
    earned: Mapping[int, tuple[int, int]] = {}  # the points that count, and those last stated
    totalled: frozenset[int] = frozenset()  # the seats with a running total


class ScoreSheet(NamedTuple):
    """All mappings are by seat."""

    lines: tuple[tuple[Declared, ...], ...] = ()
    signed: Mapping[int, int] = {}  # final totals known only from the result line
    differences: Mapping[int, int] = {}  # the latest total's error
    lost_at: Mapping[int, int] = {}  # the round of an upset that is not yet seen in a total
    # What the next total may build on: after a wrong one, that and the last that was right.
    anchors: Mapping[int, tuple[Anchor, ...]] = {}
    this_round: ThisRound = ThisRound()

    def with_a_new_round(self, totals: Sequence[int | None]) -> ScoreSheet:
        return self._replace(this_round=ThisRound(tuple(totals), self.differences, self.anchors))

    def with_a_line_left_out(self) -> ScoreSheet:
        return self._replace(lines=(*self.lines, ()))

    def with_recount(self, totals: Sequence[tuple[int, int]]) -> ScoreSheet:
        """The next total may build on what a ruling gives the last line, or on what it says."""
        anchors = dict(self.anchors)
        last_line = self.lines[-1] if self.lines else ()
        earned = {each.seat: each.stated for each in last_line if each.of_round}
        for seat, total in totals:
            *earlier, written = anchors.get(seat, START_ANCHORS)
            if not earned:
                ruled = Anchor(written.round, total, total - written.total)
            else:
                ruled = written.moved_by(total - earned.get(seat, total))
            anchors[seat] = (*earlier, ruled, written)
        return self._replace(anchors=anchors)
