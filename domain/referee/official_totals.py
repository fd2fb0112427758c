"""Which total counts for each player: the recomputed one, the sheet's, or what a ruling gives.

Each player's totals are followed down the sheet, so that a correction reaches the end once.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Result, Score
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Adjust, Correct, Stands
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.score_sheet import Declared, ScoreSheet


class SheetTotal(NamedTuple):
    """One player's total in one line, with all that was found and ruled of it."""

    moment: Moment
    declared: Declared
    located: Located | None
    finding: Finding | None
    rulings: Sequence[Moment]  # those that name the line
    upheld: bool  # an official lets the recomputed total count

    def is_named_by(self, ruling: Moment) -> bool:
        return any(ruling is other for other in self.rulings)

    @property
    def is_proven_wrong(self) -> bool:
        return self.finding is not None and self.finding.is_proven

    @property
    def is_recomputed(self) -> bool:
        """Whether the table's total is known for sure, and so takes the place of the sheet's."""
        located, finding = self.located, self.finding
        if self.declared.computed is None:
            return False
        if located is None or finding is None or located.since or self.upheld:
            return True
        return self.is_proven_wrong and not finding.on_estimates


class Correction(NamedTuple):
    ruling: int
    line: SheetTotal
    total: int


def sheet_totals(
    line: LineOfPlay,
    sheet: ScoreSheet,
    found: Iterable[tuple[Located, Finding]],
    rulings: Mapping[tuple[int, Ref | None], Sequence[Moment]],
) -> list[SheetTotal]:
    """`rulings` are by the order and reference of the line that they name."""
    of_totals = {
        (located.moment.order, located.moment.ref, located.moment.written_by, located.seat): (
            located,
            finding,
        )
        for located, finding in found
        if finding.rule == "record/score"
    }
    moments = [moment for moment in line.live() if isinstance(moment.event, Score)]
    totals: list[SheetTotal] = []
    for moment, own in zip(moments, sheet.lines, strict=True):
        naming, first = rulings.get((moment.order, moment.ref), ()), len(totals)
        for declared in own:
            key = moment.order, moment.ref, moment.written_by, declared.seat
            located, finding = of_totals.get(key, (None, None)) if declared.wrong else (None, None)
            totals.append(SheetTotal(moment, declared, located, finding, naming, False))
        # Beside a total that is proven wrong, `correct` leaves alone those that are only in doubt.
        all_in_doubt = not any(total.is_proven_wrong for total in totals[first:])
        for place, total in enumerate(totals[first:], first):
            cause = total.located and total.located.cause
            above = rulings.get((cause.moment.order, cause.moment.ref), ()) if cause else ()
            stands = any(isinstance(m.event, Stands) for m in (*naming, *above))
            corrects = any(isinstance(m.event, Correct) and not m.event.totals for m in naming)
            upheld = stands or (corrects and (all_in_doubt or total.is_proven_wrong))
            totals[place] = total._replace(upheld=upheld)
    return totals


class Account:
    """One player's official total, as its distance from the table's and from the sheet's."""

    def __init__(self) -> None:
        self.carried = 0  # what rulings add to the table's total
        self.held = 0  # what the sheet adds to it, where only a doubt speaks against the sheet
        self.unvalued: list[SheetTotal] = []  # wrong totals that nothing has replaced
        self.corrections: list[Correction] = []
        # By ruling: each `adjust` that makes up only a part of an error, which is given too. It
        # may be meant as a correction or as a penalty, so it has no effect.
        self.unclear: dict[int, tuple[SheetTotal, int]] = {}
        self.foreseen: list[Hashable] = []  # keys of faults that only write down a correction
        self._lacks = self._lacked_before = 0  # what rulings add to the sheet's latest total
        self._corrected_at: int | None = None  # lines below that `correct` include it
        self._ruled_at: int | None = None
        self._is_corrected = False

    @property
    def shift(self) -> int | None:
        return None if self.unvalued else self.carried + self.held

    def take(self, line: SheetTotal) -> None:
        stated, computed = line.declared.stated, line.declared.computed
        below_a_ruling = self._ruled_at is not None and self._ruled_at < line.moment.order
        includes_it = computed is not None and stated == computed + self.carried
        if includes_it and (below_a_ruling or self._is_corrected):
            self.foreseen += [line.located.key] if line.located else []
            line = line._replace(located=None, finding=None)
        if computed is not None and line.is_recomputed:
            right = self._recomputed(line, computed)
        else:
            right = self._from_the_sheet(line)
        self._lacked_before = self._lacks
        ruled = self._ruled(line, right)
        if ruled is not None:
            self.carried = ruled - (stated if computed is None else computed)
            self._lacks, self.held, self.unvalued = ruled - stated, 0, []

    def _recomputed(self, line: SheetTotal, computed: int) -> int:
        cause = line.located and line.located.cause
        repeats_a_corrected_error = cause is not None and any(
            done.line.located and done.line.located.key == cause.key for done in self.corrections
        )
        right = computed + self.carried
        if line.located is None or repeats_a_corrected_error:
            self._lacks = right - line.declared.stated
        else:
            self._lacks = self.carried if line.declared.continues else self._lacked_before
        self.held, self._corrected_at = 0, None
        self.unvalued = [total for total in self.unvalued if total.declared.computed is None]
        return right

    def _from_the_sheet(self, line: SheetTotal) -> int:
        stated, computed = line.declared.stated, line.declared.computed
        if not line.declared.continues:
            self._lacks, self.unvalued = self._lacked_before, []
        elif self._corrected_at is not None and self._corrected_at < line.moment.order:
            self._lacks, self._corrected_at = 0, None
        right = stated + self._lacks
        if computed is None:
            self.carried, self.held = self._lacks, 0
        else:
            self.held = right - computed - self.carried
        if line.is_proven_wrong and not any(isinstance(m.event, Stands) for m in line.rulings):
            self.unvalued.append(line)
        return right

    def _ruled(self, line: SheetTotal, right: int) -> int | None:
        """The total that the rulings on this line give it, if they give one."""
        ruled = None
        for moment in line.rulings:
            if isinstance(moment.event, Correct):
                total = self._corrected(line, moment.event, right)
                if total is not None:
                    ruled, self._corrected_at, self._is_corrected = total, moment.order, True
                    self._note(moment, line, total)
        return self._adjusted(line, right, ruled) if line.located else ruled

    def _adjusted(self, line: SheetTotal, right: int, ruled: int | None) -> int | None:
        """An `adjust` that makes up a wrong total's error is its correction, and only what it
        has beyond that is a penalty."""
        declared = line.declared
        written = declared.stated + self._corrected_earlier(line)
        target = right if ruled is None and line.is_recomputed else ruled
        error = 0 if target is None else target - written
        if target is None and line.is_proven_wrong and declared.possible:
            error = declared.possible.bounds.nearest(declared.stated)[0] - declared.stated
        is_settled, made_up = ruled is not None or line.upheld, False
        for moment in line.rulings:
            ruling = moment.event
            if not isinstance(ruling, Adjust) or ruling.seat != declared.seat:
                continue
            share = ruling.points / error if error else 1
            so_far = target if ruled is None else ruled
            if not made_up and share >= 1:
                ruled, made_up = (
                    (written if so_far is None else so_far - error) + ruling.points,
                    True,
                )
            elif share > 0 and not (made_up or is_settled):
                self.unclear[moment.ruling] = line, error
                continue
            elif so_far is not None:
                ruled = so_far + ruling.points
            else:
                continue  # a penalty on a total that is yet to be given
            self._note(moment, line, ruled)
        return ruled

    def _note(self, ruling: Moment, line: SheetTotal, total: int) -> None:
        self._ruled_at = ruling.order
        self.corrections.append(Correction(ruling.ruling, line, total))

    def _corrected_earlier(self, line: SheetTotal) -> int:
        """What earlier corrections add to a total that has a new error of its own."""
        if line.located and line.located.cause:
            return 0  # It repeats the earlier error, which this ruling is for too.
        return self.carried if line.is_recomputed else self._lacks

    def _corrected(self, line: SheetTotal, ruling: Correct, right: int) -> int | None:
        given = dict(ruling.totals).get(line.declared.seat)
        if given is None and line.located and line.is_recomputed:
            return right
        return given


def accounts_of(totals: Iterable[SheetTotal], seats: int) -> list[Account]:
    accounts = [Account() for _ in range(seats)]
    # The result has the last word, even where a score line is written below it.
    for total in sorted(totals, key=lambda total: isinstance(total.moment.event, Result)):
        accounts[total.declared.seat].take(total)
    return accounts
