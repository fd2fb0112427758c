"""Checks each total of a `score` or `result` line against the table's total, or its bounds."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tablelog.domain.events.lines import Earned, Result, Score
from tablelog.domain.messages import Message
from tablelog.domain.referee.check_earned import check_earned
from tablelog.domain.referee.run_state import RunState
from tablelog.domain.referee.score_sheet import (
    LOST,
    MOST_ANCHORS,
    START_ANCHORS,
    Declared,
    ScoreSheet,
)
from tablelog.domain.rules.bounds import Anchor, Bounds
from tablelog.domain.rules.faults import Fault


def check_totals(run: RunState, line: Score) -> list[Fault]:
    """Adds the line to the run's score sheet. The table takes on trust what it did not know."""
    table = run.table
    if isinstance(line, Result):
        if not run.finished and not table.round:
            run.rules.partial.forget(table)
            run.rounds = run.rounds._replace(ended=True)
            remark = Message("The result is taken on trust: the record holds no play to check.")
            run.omissions = run.omissions.with_remark(remark)
        elif not run.finished and table.over:
            remark = Message(
                "The result line below round {number} could not be checked, since the game had "
                "not reached its end there.",
                number=table.round,
            )
            run.omissions = run.omissions.with_remark(remark)
            run.sheet = run.sheet.with_a_line_left_out()
            return []
    elif run.omissions.stopped_in:
        run.sheet = run.sheet.with_a_line_left_out()
        facts = {"open": run.omissions.stopped_in, "last": run.rounds.last}
        return [Fault("record/round", "score-below-result", facts, clerical=True)]
    if isinstance(line, Earned):
        return check_earned(run, line)
    check = _LineCheck(run, line)
    run.sheet = check.sheet_after()
    return check.faults


class _LineCheck:
    """The check of one line. The run's sheet is still the one above that line."""

    def __init__(self, run: RunState, line: Score) -> None:
        self.faults: list[Fault] = []
        self._run, self._line = run, line
        self._is_result = isinstance(line, Result)
        self._round = run.table.round if run.table.over else run.table.round - 1  # last scored
        self._anchors = dict(run.sheet.anchors)
        self._differences = dict(run.sheet.differences)

    def sheet_after(self) -> ScoreSheet:
        run, sheet = self._run, self._run.sheet
        totals = run.rules.scoring.totals(run.table, self._is_result)
        signed, lost_at = dict(sheet.signed), dict(sheet.lost_at)
        declared = []
        for seat, stated in self._line.totals:
            computed = totals[seat]
            if computed is None and self._is_result:
                computed = signed.get(seat)
            if computed is not None:
                declared.append(self._against_total(seat, stated, computed))
                lost_at.pop(seat, None)
            elif not self._is_result:
                declared.append(self._against_bounds(seat, stated))
                run.rules.partial.trust_total(run.table, seat, stated)
            elif run.finished:
                declared.append(self._against_bounds(seat, stated))
                signed[seat] = stated
        lines = (*sheet.lines, tuple(declared))
        this_round = sheet.this_round
        if run.table.over:
            seats = this_round.totalled.union(seat for seat, _ in self._line.totals)
            this_round = this_round._replace(totalled=seats)
        return ScoreSheet(lines, signed, self._differences, lost_at, self._anchors, this_round)

    def _against_total(self, seat: int, stated: int, computed: int) -> Declared:
        difference = self._differences[seat] = stated - computed
        if not difference:
            self._anchors[seat] = (Anchor(self._round, stated),)
            return Declared(seat, stated, computed)
        run, table = self._run, self._run.table
        follows: list[Hashable] = [(LOST, run.sheet.lost_at.get(seat))]
        widest: list[Bounds] = []
        if table.over:
            widest = self._widest_bounds(seat)
        else:
            follows += run.rules.legality.unsettled(table)
        continues = _continues(widest, stated)
        last_difference = run.sheet.differences.get(seat)
        # The same error again, or the table has taken on trust a total that the sheet left behind.
        if last_difference == difference or not (continues or last_difference):
            follows.insert(0, ("total", seat))
        keys = tuple(run.rules.scoring.rests_on(table, seat))
        fault = self._fault(self._case_of_wrong_total(), seat, stated, keys, computed=computed)
        if table.over and run.setup.edition.assumed(keys) and self._rules_out(widest, seat, stated):
            # The table may have gone on from the right total or from its own wrong one.
            either = Bounds.either([*widest, Bounds.of([computed])])
            fault = _certain(fault._replace(case="score-any-marks"), either, stated)
        self.faults.append(fault._replace(follows=tuple(follows)))
        self._move_anchors(seat, [computed, stated], keep_earlier=fault.certain)
        return Declared(seat, stated, computed, wrong=True, continues=continues)

    def _case_of_wrong_total(self) -> str:
        run = self._run
        if run.rounds.stepped_in is None and run.gaps:
            return "score-trusted"
        return "score" if run.table.over or run.rounds.ended else "score-mid-round"

    def _against_bounds(self, seat: int, stated: int) -> Declared:
        run, table = self._run, self._run.table
        self._differences[seat] = 0
        if not table.round or seat in run.sheet.lost_at:
            self._move_anchors(seat, [stated])
            return Declared(seat, stated, None)
        possible = [
            run.rules.partial.possible_total(table, seat, self._is_result, since)
            for since in self._anchors.get(seat, START_ANCHORS)
        ]
        latest = possible[-1]
        fitting = [each for each in possible if each.bounds.allows(stated)]
        if fitting:
            self._move_anchors(seat, [stated])
            best = fitting[-1]
            return Declared(seat, stated, None, continues=best is latest, possible=best)
        case = "score-bound-parts" if latest.parts else "score-bound"
        bound = latest.bounds.in_words(stated)
        fault = self._fault(case, seat, stated, latest.rests_on, bound=bound, parts=latest.parts)
        widest = self._widest_bounds(seat)
        if self._rules_out(widest, seat, stated):
            fault = _certain(fault, widest[-1], stated)
        self.faults.append(fault)
        self._move_anchors(seat, [stated], keep_earlier=True)
        return Declared(seat, stated, None, wrong=True, possible=latest)

    def _move_anchors(self, seat: int, totals: list[int], *, keep_earlier: bool = False) -> None:
        anchors = [Anchor(self._round, total) for total in totals]
        if keep_earlier:
            anchors[:0] = self._anchors.get(seat, START_ANCHORS)
        self._anchors[seat] = tuple(anchors[-MOST_ANCHORS:])

    def _widest_bounds(self, seat: int) -> list[Bounds]:
        """From each anchor: what the total can be, however the estimates are corrected."""
        run, anchors = self._run, self._anchors.get(seat, START_ANCHORS)
        return [run.rules.partial.whatever_the_estimates(run.table, seat, each) for each in anchors]

    def _rules_out(self, widest: Sequence[Bounds], seat: int, stated: int) -> bool:
        if seat in self._run.sheet.lost_at:
            return False
        return not any(bounds.allows(stated) for bounds in widest)

    def _fault(
        self, case: str, seat: int, stated: int, keys: Sequence[str], **facts: object
    ) -> Fault:
        line = Message("The result line") if self._is_result else Message("The score line")
        facts |= {"line": line, "open": self._run.table.round, "stated": stated}
        return Fault("record/score", case, facts, tuple(keys), (("total", seat),), seat=seat)


def _certain(fault: Fault, widest: Bounds, stated: int) -> Fault:
    """The fault of a total that no other figures would give."""
    facts = {**fault.facts, "bound": widest.in_words(stated)}
    return fault._replace(facts=facts, certain=True)


def _continues(widest: Sequence[Bounds], stated: int) -> bool:
    """Unless it cannot have been added on to the sheet's last total, but can to another."""
    fits = [bounds.allows(stated) for bounds in widest]
    return not any(fits) or fits[-1]
