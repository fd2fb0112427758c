"""Where `correct`, `adjust` and `stands` take effect on a player's total.

The total that counts is the recomputed one, the sheet's, or what a ruling gives. Each player's
totals are followed down the sheet, so that a correction reaches the end once.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from tablelog.domain.events.lines import Result
from tablelog.domain.events.rulings import Adjust, Correct, Stands
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.judged_totals import JudgedTotal
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.run import Run


class Correction(NamedTuple):
    """A ruling gives a total on the sheet another value."""

    by: Moment
    of: JudgedTotal
    value: int


class _Offsets(NamedTuple):
    """How far a player's official total lies from the table's, and from the sheet's."""

    ruled: int = 0  # what rulings add to the table's total
    doubted: int = 0  # what the sheet adds to it, where only a doubt speaks against the sheet
    sheet_lacks: int = 0  # what rulings add to the sheet's latest total
    sheet_lacked_before: int = 0  # what they added to it before the rulings on that total
    corrected_at: int | None = None  # the order of a `correct` that the totals below it include


class _RoundOffsets(NamedTuple):
    """What one round's own points add to the `_Offsets`."""

    given: int | None = None  # by a ruling
    ruled: int = 0
    doubted: int = 0
    sheet_lacks: int = 0


class Account:
    """One player's official total."""

    def __init__(self) -> None:
        self.corrections: list[Correction] = []
        self.unvalued: list[JudgedTotal] = []  # wrong totals that nothing has replaced
        # By ruling: each `adjust` that makes up only a part of an error, with that error. It may
        # be meant as a correction or as a penalty, so it has no effect.
        self.unclear: dict[int, tuple[JudgedTotal, int]] = {}
        self.foreseen: list[Hashable] = []  # keys of faults that only write down a correction
        self._offsets = _Offsets()
        self._rounds: dict[int, _RoundOffsets] = {}

    def official(self, on_the_table: int | None) -> int | None:
        if on_the_table is None or self.unvalued:
            return None
        return on_the_table + self._offsets.ruled + self._offsets.doubted

    @property
    def follows_the_sheet(self) -> bool:
        """Whether the sheet's total counts, since only a doubt speaks against it."""
        return bool(self._offsets.doubted) and not self.unvalued

    def take(self, total: JudgedTotal) -> None:
        """The player's next total on the sheet."""
        if total.declared.of_round:
            self._take_round_points(total)
            return
        stated, computed = total.declared.stated, total.declared.computed
        if total.located and self._includes_the_corrections(total):
            self.foreseen.append(total.located.key)
            total = total._replace(located=None, finding=None)
        if computed is not None and total.is_recomputed:
            right = self._take_recomputed(total, computed)
        else:
            right = self._take_from_the_sheet(total)
        self._offsets = self._offsets._replace(sheet_lacked_before=self._offsets.sheet_lacks)
        ruled = self._apply_corrections(total, right)
        if total.located:
            ruled = self._apply_adjustments(total, right, ruled)
        if ruled is not None:
            on_the_table = stated if computed is None else computed
            self._offsets = self._offsets._replace(
                ruled=ruled - on_the_table, doubted=0, sheet_lacks=ruled - stated
            )
            self.unvalued = []

    def _take_round_points(self, total: JudgedTotal) -> None:
        """They move the offsets. A further line for the same round takes the place of the first."""
        stated, computed = total.declared.stated, total.declared.computed
        earlier = self._rounds.get(total.round, _RoundOffsets())
        if total.located and not total.cause and stated == earlier.given:
            self.foreseen.append(total.located.key)
            total = total._replace(located=None, finding=None)
        on_the_table = stated if computed is None else computed
        right = on_the_table if total.is_recomputed else stated
        given = self._apply_corrections(total, right)
        if total.located:
            given = self._apply_adjustments(total, right, given)
        if given is None:
            given = earlier.given
        if given is None:
            own = _RoundOffsets(doubted=right - on_the_table)
            if total.is_proven_wrong and not (total.is_recomputed or _is_let_stand(total)):
                self.unvalued.append(total)
        else:
            in_the_totals = stated if total.declared.continues else on_the_table
            own = _RoundOffsets(given, given - on_the_table, 0, given - in_the_totals)
            self.unvalued = [other for other in self.unvalued if other.round != total.round]
        self._rounds[total.round] = own
        offsets = self._offsets
        self._offsets = offsets._replace(
            ruled=offsets.ruled - earlier.ruled + own.ruled,
            doubted=offsets.doubted - earlier.doubted + own.doubted,
            sheet_lacks=offsets.sheet_lacks - earlier.sheet_lacks + own.sheet_lacks,
            sheet_lacked_before=offsets.sheet_lacks - earlier.sheet_lacks,
        )

    def _includes_the_corrections(self, total: JudgedTotal) -> bool:
        stated, computed = total.declared.stated, total.declared.computed
        if not self.corrections or computed is None or stated != computed + self._offsets.ruled:
            return False
        is_below_a_ruling = self.corrections[-1].by.order < total.moment.order
        return is_below_a_ruling or any(isinstance(c.by.event, Correct) for c in self.corrections)

    def _take_recomputed(self, total: JudgedTotal, computed: int) -> int:
        """Gives the right value, before the rulings on this total."""
        offsets = self._offsets
        right = computed + offsets.ruled
        if total.located is None or self._repeats_a_corrected_error(total):
            lacks = right - total.declared.stated
        elif total.declared.continues:
            lacks = offsets.ruled
        else:
            lacks = offsets.sheet_lacked_before
        self._offsets = offsets._replace(doubted=0, sheet_lacks=lacks, corrected_at=None)
        self.unvalued = [other for other in self.unvalued if other.declared.computed is None]
        return right

    def _repeats_a_corrected_error(self, total: JudgedTotal) -> bool:
        corrected = [done.of.located.key for done in self.corrections if done.of.located]
        # A round's points may be written below the running total that has the same error.
        of_rounds = [done.of for done in self.corrections if done.of.declared.of_round]
        repeated = [points.cause.key for points in of_rounds if points.cause]
        if total.located and total.located.key in repeated:
            return True
        return total.cause is not None and total.cause.key in corrected

    def _take_from_the_sheet(self, total: JudgedTotal) -> int:
        """Gives the right value, before the rulings on this total."""
        offsets, computed = self._offsets, total.declared.computed
        if not total.declared.continues:
            offsets = offsets._replace(sheet_lacks=offsets.sheet_lacked_before)
            self.unvalued = []
        elif offsets.corrected_at is not None and offsets.corrected_at < total.moment.order:
            offsets = offsets._replace(sheet_lacks=0, corrected_at=None)
        right = total.declared.stated + offsets.sheet_lacks
        if computed is None:
            self._offsets = offsets._replace(ruled=offsets.sheet_lacks, doubted=0)
        else:
            self._offsets = offsets._replace(doubted=right - computed - offsets.ruled)
        if total.is_proven_wrong and not _is_let_stand(total):
            self.unvalued.append(total)
        return right

    def _apply_corrections(self, total: JudgedTotal, right: int) -> int | None:
        """The value that a `correct` gives this total, if one does."""
        ruled = None
        for moment in total.rulings:
            if not isinstance(moment.event, Correct):
                continue
            given = dict(moment.event.totals).get(total.declared.seat)
            if given is None and total.located and total.is_recomputed:
                given = right
            if given is not None:
                ruled = given
                self._offsets = self._offsets._replace(corrected_at=moment.order)
                self.corrections.append(Correction(moment, total, given))
        return ruled

    def _apply_adjustments(self, total: JudgedTotal, right: int, ruled: int | None) -> int | None:
        """An `adjust` that makes up a wrong total's error is its correction, and only what it
        has beyond that is a penalty."""
        written = total.declared.stated + self._corrected_earlier(total)
        target = right if ruled is None and total.is_recomputed else ruled
        error = _least_error(total) if target is None else target - written
        is_settled = ruled is not None or total.upheld
        is_corrected = False  # by one of these adjustments
        for moment in total.rulings:
            ruling = moment.event
            if not isinstance(ruling, Adjust) or ruling.seat != total.declared.seat:
                continue
            current = target if ruled is None else ruled
            if not is_corrected and _covers(ruling.points, error):
                uncorrected = written if current is None else current - error
                ruled = uncorrected + ruling.points
                is_corrected = True
            elif _covers_a_part(ruling.points, error) and not (is_corrected or is_settled):
                self.unclear[moment.ruling] = total, error
                continue
            elif current is not None:
                ruled = current + ruling.points  # a penalty
            else:
                continue  # a penalty on a total that is yet to be given
            self.corrections.append(Correction(moment, total, ruled))
        return ruled

    def _corrected_earlier(self, total: JudgedTotal) -> int:
        """What earlier corrections add to a total that has a new error of its own."""
        if total.declared.of_round:
            return 0
        if total.cause:
            return 0  # It repeats the earlier error, which this ruling is for too.
        return self._offsets.ruled if total.is_recomputed else self._offsets.sheet_lacks


def _is_let_stand(total: JudgedTotal) -> bool:
    return any(isinstance(moment.event, Stands) for moment in total.rulings)


def _covers(points: int, error: int) -> bool:
    """Whether the points go the way of the error, and at least as far."""
    return error == 0 or points / error >= 1


def _covers_a_part(points: int, error: int) -> bool:
    return error != 0 and 0 < points / error < 1


def _least_error(total: JudgedTotal) -> int:
    """Of a total that cannot be recomputed: how far it lies outside its bounds."""
    declared = total.declared
    if total.is_proven_wrong and declared.possible:
        return declared.possible.bounds.nearest(declared.stated)[0] - declared.stated
    return 0


def accounts_of(totals: Iterable[JudgedTotal], seats: int) -> list[Account]:
    accounts = [Account() for _ in range(seats)]
    # The result has the last word, even where a score line is written below it.
    in_order = sorted(totals, key=lambda total: isinstance(total.moment.event, Result))
    for _, in_round in groupby(in_order, key=lambda total: total.round):
        # A running total includes the round's own points, wherever those are written.
        for total in sorted(in_round, key=lambda total: not total.declared.of_round):
            accounts[total.declared.seat].take(total)
    return accounts


def official_totals(run: Run, accounts: Sequence[Account]) -> Totals:
    """Before penalties. Where nothing can be recomputed, the signed total counts."""
    totals = {}
    for seat, recomputed in enumerate(run.scores()):
        on_the_table = run.sheet.signed.get(seat) if recomputed is None else recomputed
        totals[run.setup.players[seat]] = accounts[seat].official(on_the_table)
    return totals
