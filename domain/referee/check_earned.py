"""Checks an `earned` line against the points of its round, and adds it to the running totals."""

from __future__ import annotations

from collections.abc import Hashable

from tablelog.domain.events.lines import Earned
from tablelog.domain.referee.run_state import RunState
from tablelog.domain.referee.score_sheet import LOST, MOST_ANCHORS, START_ANCHORS, Declared
from tablelog.domain.rules.bounds import Anchor, PossibleTotal
from tablelog.domain.rules.faults import Fault


def check_earned(run: RunState, line: Earned) -> list[Fault]:
    if not run.table.round:
        run.sheet = run.sheet.with_a_line_left_out()
        return [Fault("record/round", "earned-in-no-round", {}, clerical=True)]
    faults, declared = [], []
    for seat, stated in line.totals:
        possible = run.rules.partial.round_points(run.table, seat)
        points = _compared(run, seat, stated, possible)
        if points.wrong:
            faults.append(_fault(run, points, possible))
        _add_up(run, points)
        declared.append(points)
    run.sheet = run.sheet._replace(lines=(*run.sheet.lines, tuple(declared)))
    return faults


def _compared(run: RunState, seat: int, stated: int, possible: PossibleTotal) -> Declared:
    """With the play if it tells, and otherwise with what the sheet itself says above."""
    points, this_round = Declared(seat, stated, None, of_round=True), run.sheet.this_round
    exact = possible.bounds.exact
    if exact is not None:
        return points._replace(computed=exact, wrong=stated != exact)
    points = points._replace(possible=possible)
    if not possible.bounds.allows(stated):
        return points._replace(wrong=True)
    before, now = this_round.totals[seat], run.rules.scoring.totals(run.table, False)[seat]
    if seat in this_round.earned:
        computed, _ = this_round.earned[seat]
    elif before is not None and now is not None:
        # The table may have gone on from its own wrong total, or from the right one.
        error = this_round.differences.get(seat, 0)
        computed = stated if stated == now - before else now - before - error
    else:
        return points
    if stated == computed:
        return points
    return points._replace(computed=computed, wrong=True, continues=False, possible=None)


def _fault(run: RunState, points: Declared, possible: PossibleTotal) -> Fault:
    table, seat, stated = run.table, points.seat, points.stated
    facts: dict[str, object] = {"open": table.round, "stated": stated}
    keys = possible.rests_on
    if points.computed is None:
        case, facts["bound"] = "earned-bound", possible.bounds.in_words(stated)
    elif not points.continues:
        case, keys = "earned-trusted", tuple(run.rules.scoring.rests_on(table, seat))
    else:
        case = "earned" if table.over else "earned-mid-round"
    if points.computed is not None:
        facts["computed"] = points.computed

    widest = run.rules.partial.whatever_the_estimates(table, seat, Anchor(table.round - 1, 0))
    is_certain = table.over and not widest.allows(stated)
    if is_certain and run.setup.edition.assumed(keys):
        facts["bound"] = widest.in_words(stated)
        case = "earned-any-marks" if case == "earned" else case

    trace = ("total", seat)
    follows: list[Hashable] = [(LOST, table.round)]
    if not table.over:
        follows += run.rules.legality.unsettled(table)
    if _is_found_above(run, points):
        follows.insert(0, trace)
    return Fault(
        "record/score", case, facts, keys, (trace,), tuple(follows), seat=seat, certain=is_certain
    )


def _is_found_above(run: RunState, points: Declared) -> bool:
    """Whether another line of this round has the same error."""
    this_round, seat = run.sheet.this_round, points.seat
    if seat in this_round.earned:
        return this_round.earned[seat][1] == points.stated
    if seat not in this_round.totalled or points.computed is None:
        return False
    new_error = run.sheet.differences.get(seat, 0) - this_round.differences.get(seat, 0)
    return new_error == points.stated - points.computed


def _add_up(run: RunState, points: Declared) -> None:
    """The table's total grows by what counts, and the sheet's by what it says."""
    table, sheet, seat = run.table, run.sheet, points.seat
    this_round = sheet.this_round
    counted = points.stated if points.computed is None else points.computed
    earned = {**this_round.earned, seat: (counted, points.stated)}
    run.sheet = sheet = sheet._replace(this_round=this_round._replace(earned=earned))
    if seat in this_round.totalled or seat in sheet.signed or not table.over:
        return  # A total that the table has written down itself has the last word.

    before, error = this_round.totals[seat], points.stated - counted
    difference = this_round.differences.get(seat, 0) + error
    anchors = list(this_round.anchors.get(seat, START_ANCHORS))
    if before is not None:
        total = before + counted
        if run.rules.scoring.totals(table, False)[seat] is None:
            run.rules.partial.trust_total(table, seat, total)
        if not (points.wrong and points.computed is None):
            anchors = []
        anchors.append(Anchor(table.round, total))
        if difference:
            anchors.append(Anchor(table.round, total + difference, difference))
    elif points.wrong:
        if points.possible:
            error = points.stated - points.possible.bounds.nearest(points.stated)[0]
        anchors.append(anchors[-1].moved_by(error))
    run.sheet = sheet._replace(
        differences={**sheet.differences, seat: difference},
        anchors={**sheet.anchors, seat: tuple(anchors[-MOST_ANCHORS:])},
    )
