"""Which rules a step breaks. Those about what an action costs and needs are in `plans`."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tablelog.domain.events.lines import StepEvent, TableStep
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import (
    RESIDENCE_CHOICES,
    Action,
    Activate,
    Cash,
    Choose,
    PlaceWorker,
    Use,
    UseEvent,
)
from tablelog.domain.spyrium.chance import check_chance, lay_out_unseen
from tablelog.domain.spyrium.components.cards import POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.components.grid import GAPS
from tablelog.domain.spyrium.plans.leeway import AS_WRITTEN, Leeway
from tablelog.domain.spyrium.plans.plan import Plan, empty_gap_fault, funds_fault, most_to_spend
from tablelog.domain.spyrium.plans.purchase import PurchasePlan
from tablelog.domain.spyrium.plans.use import UsePlan
from tablelog.domain.spyrium.rulebook import RULES
from tablelog.domain.spyrium.scoring import rests_on
from tablelog.domain.spyrium.state import Table

_ORDER = {rule: place for place, rule in enumerate(RULES)}


def check(
    table: Table, step: StepEvent, strict: bool, leeway: Leeway = AS_WRITTEN
) -> Sequence[Fault]:
    if isinstance(step, TableStep):
        return check_chance(table, step)
    if isinstance(step, Choose):
        return (
            [] if choices.allowed(table, step) else [_choice_fault(table, step.seat, step.choice)]
        )
    assert isinstance(step, Action)
    laid_out = table
    if not table.begun:
        lay_out_unseen(laid_out := table.copy())
    return action_faults(table, step, laid_out, plan_of(laid_out, step, leeway))


def plan_of(table: Table, action: Action, leeway: Leeway) -> Plan | None:
    """Placing and passing do the same whatever rules they break, so they need none."""
    if isinstance(action, (Cash, Activate)):
        return PurchasePlan(table, action, leeway)
    return UsePlan(table, action, leeway) if isinstance(action, (Use, UseEvent)) else None


def action_faults(table: Table, action: Action, laid_out: Table, plan: Plan | None) -> list[Fault]:
    """`laid_out` is the table with unknowns for the lines that its round still lacks."""
    seat = action.seat
    faults = order_faults(table, seat)
    if plan:
        faults += plan.faults
    elif isinstance(action, PlaceWorker):
        player = table.players[seat]
        if player.second_phase:
            early = (("phase", table.round, seat),)
            faults.append(Fault("spyrium/phase", "phase", {}, (), early, early))
        if not laid_out.touches_card(action.gap):
            faults.append(empty_gap_fault(action.gap))
        if (most_to_spend(table, player, WORKERS) or 0) < 1:
            faults.append(funds_fault(table, player, {WORKERS: 1}))
    elif gaps := table.gaps_of(seat):
        faults.append(pass_fault(table, seat, gaps))
    if len(faults) > 1:
        faults.sort(key=lambda fault: _ORDER[fault.rule])
    return faults


def pass_fault(table: Table, seat: int, gaps: Sequence[int]) -> Fault:
    facts, trace = {"gaps": [GAPS[gap] for gap in gaps]}, (("worker", table.round, seat),)
    return Fault("spyrium/pass", "pass", facts, (), trace, trace, seat=seat)


def order_faults(table: Table, seat: int) -> list[Fault]:
    """Whether any action of this seat may come now."""
    faults = []
    if not table.begun and not (table.current and table.market_laid):
        lines = {"current": table.current, "market": table.market_laid}
        facts = {"missing": [line for line, there in lines.items() if not there]}
        trace = (("setup", table.round),)
        faults.append(Fault("spyrium/setup", "missing", facts, leaves=trace, clerical=True))
    if table.chooser is not None:
        faults.append(_choice_fault(table, seat, None))
    elif seat != table.turn or table.players[seat].passed:
        faults += [] if seat in table.in_line() else [_turn_fault(table, seat)]
    return faults


def _choice_fault(table: Table, seat: int, choice: str | None) -> Fault:
    chooser = seat if table.chooser is None else table.chooser
    facts = {
        "choice": choice,
        "chooser": table.conditions.players[chooser],
        "due": choices.due(table),
    }
    case = (
        "choice-skipped" if choice is None else "choice-other" if facts["due"] else "choice-stray"
    )
    # A choice written one line late is both skipped and stray.
    late = (("choice", chooser, table.players[chooser].actions),)
    about = [POINTS]
    if not table.figures.guessed and (choice in RESIDENCE_CHOICES or table.residence_effects):
        # A track of one space more or fewer would leave a choice here, or none.
        near_the_end = table.players[chooser].residence >= len(table.figures.residence) - 2
        about = [RESIDENCE] * near_the_end
    keys = (*rests_on(table, chooser, about), "bonus.points")
    return Fault("spyrium/choice", case, facts, keys, late, late)


def _skipped(table: Table, seat: int) -> Hashable:
    return "skipped", seat, table.players[seat].actions


def _turn_fault(table: Table, seat: int) -> Fault:
    passed = table.players[seat].passed
    traces: tuple[Hashable, ...] = (_skipped(table, table.turn),)
    if passed:
        traces += (("passed", table.round, seat),)
    return Fault(
        "spyrium/turn",
        "turn-passed" if passed else "turn",
        {"due": table.conditions.players[table.turn]},
        leaves=(*traces, ("phase", table.round, seat)) if passed else traces,
        follows=(*traces, _skipped(table, seat)),
    )


def unsettled(table: Table) -> tuple[Hashable, ...]:
    return tuple(_skipped(table, player.seat) for player in table.players if not player.passed)
