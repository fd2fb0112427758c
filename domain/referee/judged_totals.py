"""Each total on the score sheet, with what was found and ruled of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Score
from tablelog.domain.events.rulings import Correct, Stands
from tablelog.domain.record.line_of_play import LineKey, LineOfPlay, Moment
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.score_sheet import Declared, ScoreSheet


class JudgedTotal(NamedTuple):
    """One player's total in one line."""

    moment: Moment
    declared: Declared
    rulings: Sequence[Moment]  # those that name the line
    located: Located | None = None
    finding: Finding | None = None
    upheld: bool = False  # an official lets the recomputed total count

    def is_named_by(self, ruling: Moment) -> bool:
        return any(ruling is other for other in self.rulings)

    @property
    def round(self) -> int:
        """0 for the result."""
        return self.moment.ref.round if self.moment.ref else 0

    @property
    def cause(self) -> Located | None:
        """The earlier fault of which this total's is a knock-on."""
        return self.located.cause if self.located else None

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


def judged_totals(
    line_of_play: LineOfPlay,
    sheet: ScoreSheet,
    found: Iterable[tuple[Located, Finding]],
    rulings: Mapping[LineKey, Sequence[Moment]],
) -> list[JudgedTotal]:
    """`rulings` are by the line that they name."""
    wrong = {}
    for located, finding in found:
        if finding.rule == "record/score":
            wrong[located.moment.key, located.moment.written_by, located.seat] = located, finding
    moments = [moment for moment in line_of_play.live() if isinstance(moment.event, Score)]
    totals: list[JudgedTotal] = []
    for moment, declared_in_line in zip(moments, sheet.lines, strict=True):
        own = []
        for declared in declared_in_line:
            total = JudgedTotal(moment, declared, rulings.get(moment.key, ()))
            key = moment.key, moment.written_by, declared.seat
            if declared.wrong and key in wrong:
                located, finding = wrong[key]
                total = total._replace(located=located, finding=finding)
            own.append(total)
        for total in own:
            totals.append(total._replace(upheld=True) if _is_upheld(total, own, rulings) else total)
    return totals


def _is_upheld(
    total: JudgedTotal, in_line: Sequence[JudgedTotal], rulings: Mapping[LineKey, Sequence[Moment]]
) -> bool:
    on_cause = rulings.get(total.cause.moment.key, ()) if total.cause else ()
    if any(isinstance(ruling.event, Stands) for ruling in (*total.rulings, *on_cause)):
        return True
    if not any(isinstance(m.event, Correct) and not m.event.totals for m in total.rulings):
        return False
    # Beside a total that is proven wrong, `correct` leaves alone those that are only in doubt.
    return total.is_proven_wrong or not any(other.is_proven_wrong for other in in_line)
