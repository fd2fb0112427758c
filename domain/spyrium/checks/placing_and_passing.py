"""Placing a worker, and passing. They do the same whatever they break, so they need no plan."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium.actions import PlaceWorker
from tablelog.domain.spyrium.checks.funds import funds_fault
from tablelog.domain.spyrium.components.cards import WORKERS
from tablelog.domain.spyrium.components.grid import GAPS
from tablelog.domain.spyrium.inference.possible import most_to_spend
from tablelog.domain.spyrium.state.table import Table


def placing_faults(table: Table, step: PlaceWorker) -> list[Fault]:
    player, faults = table.players[step.seat], []
    if player.second_phase:
        trace = (("phase", table.round, step.seat),)
        faults.append(Fault("spyrium/phase", "phase", {}, (), trace, trace))
    if not table.touches_card(step.gap):
        faults.append(empty_gap_fault(step.gap))
    if (most_to_spend(table, player, WORKERS) or 0) < 1:
        faults.append(funds_fault(table, player, {WORKERS: 1}))
    return faults


def empty_gap_fault(gap: int) -> Fault:
    return Fault("spyrium/empty-gap", "empty-gap", {"gap": GAPS[gap]})


def pass_fault(table: Table, seat: int, gaps: Sequence[int]) -> Fault:
    facts, trace = {"gaps": [GAPS[gap] for gap in gaps]}, (("worker", table.round, seat),)
    return Fault("spyrium/pass", "pass", facts, (), trace, trace, seat=seat)
