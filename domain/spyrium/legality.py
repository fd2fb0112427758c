"""Which rules a step breaks. This gathers the checks in `checks` and `price`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from tablelog.domain.events.lines import StepEvent, TableStep
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices, rulebook
from tablelog.domain.spyrium.actions import (
    Action,
    Activate,
    Cash,
    Choose,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
)
from tablelog.domain.spyrium.checks.activation import plan_activation, plan_cash
from tablelog.domain.spyrium.checks.placing_and_passing import pass_fault, placing_faults
from tablelog.domain.spyrium.checks.round_opening import check_opening_line
from tablelog.domain.spyrium.checks.turn_order import choice_fault, order_faults, skipped_turn
from tablelog.domain.spyrium.checks.uses import plan_event_card, plan_use
from tablelog.domain.spyrium.laying_out import begin_play
from tablelog.domain.spyrium.leeway import AS_WRITTEN, Leeway
from tablelog.domain.spyrium.plan import Plan
from tablelog.domain.spyrium.price.check_purchase import purchase_faults
from tablelog.domain.spyrium.state.table import Table

_ORDER = {rule: index for index, rule in enumerate(rulebook.RULES)}
_PLANNERS: dict[type, Callable[[Table, Any, Leeway], Plan]] = {
    Cash: plan_cash,
    Activate: plan_activation,
    Use: plan_use,
    UseEventCard: plan_event_card,
}


def check(
    table: Table, step: StepEvent, strict: bool, leeway: Leeway = AS_WRITTEN
) -> Sequence[Fault]:
    if isinstance(step, TableStep):
        return check_opening_line(table, step)
    if isinstance(step, Choose):
        if choices.allowed(table, step):
            return []
        return [choice_fault(table, step.seat, step.choice)]
    if isinstance(step, Purchase):
        return purchase_faults(table, step)
    assert isinstance(step, Action)
    laid_out = table
    if not table.begun and not (table.current and table.market_laid):
        laid_out = table.copy()
        begin_play(laid_out)
    return action_faults(table, step, laid_out, plan_of(laid_out, step, leeway))


def plan_of(table: Table, action: Action, leeway: Leeway) -> Plan | None:
    """None for placing and passing."""
    planner = _PLANNERS.get(type(action))
    return planner(table, action, leeway) if planner else None


def action_faults(table: Table, action: Action, laid_out: Table, plan: Plan | None) -> list[Fault]:
    """`laid_out` is the table with unknowns for the opening lines that its round lacks."""
    faults = order_faults(table, action.seat)
    if plan:
        faults += plan.faults
    elif isinstance(action, PlaceWorker):
        faults += placing_faults(laid_out, action)
    elif gaps := table.gaps_of(action.seat):
        faults.append(pass_fault(table, action.seat, gaps))
    if len(faults) > 1:
        faults.sort(key=lambda fault: _ORDER[fault.rule])
    return faults


def unsettled(table: Table) -> tuple[Hashable, ...]:
    return tuple(skipped_turn(table, player.seat) for player in table.players if not player.passed)
