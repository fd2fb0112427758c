"""Which rules a step breaks. Nothing here changes the table."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import cast

from tablelog.domain.events import Step, TableStep
from tablelog.domain.outcomes import Effects, Fault
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.apply import NEED_NO_PLAN, act, apply
from tablelog.domain.spyrium.cards import POINTS, RESIDENCE
from tablelog.domain.spyrium.chance import check_chance
from tablelog.domain.spyrium.plans import Plan
from tablelog.domain.spyrium.rulebook import RULES
from tablelog.domain.spyrium.scoring import rests_on
from tablelog.domain.spyrium.steps import RESIDENCE_CHOICES, Action, Choose, Place
from tablelog.domain.spyrium.table import Table

_ORDER = {rule: place for place, rule in enumerate(RULES)}


def check(table: Table, step: Step, strict: bool) -> Sequence[Fault]:
    if isinstance(step, TableStep):
        return check_chance(table, step)
    if isinstance(step, Choose):
        return (
            [] if choices.allowed(table, step) else [_choice_fault(table, step.seat, step.choice)]
        )
    action = cast("Action", step)
    return _action_faults(table, action, Plan(table, action))


def take(table: Table, step: Step, strict: bool, effects: Effects) -> Sequence[Fault]:
    faults: Sequence[Fault]
    if step.seat != table.turn or not table.begun or table.chooser is not None or step.FOLLOW_UP:
        faults = check(table, step, strict)
        apply(table, step, effects)
        return faults
    # An action in its turn: the plan that is judged is the one that is carried out.
    action: Action = step  # type: ignore[assignment]
    if type(action) in NEED_NO_PLAN:
        plan, faults = None, () if _plainly_legal(table, action) else check(table, step, strict)
    else:
        plan = Plan(table, action)
        faults = plan.faults and _action_faults(table, action, plan)
    act(table, action, plan, effects)
    return faults


def _plainly_legal(table: Table, action: Action) -> bool:
    if type(action) is not Place:
        return not table.gaps_of(action.seat)
    player = table.players[action.seat]
    return not player.second_phase and player.workers > 0 and table.touches_card(action.gap)


def _action_faults(table: Table, action: Action, plan: Plan) -> list[Fault]:
    faults = plan.faults
    if not table.begun and not (table.current and table.market_laid):
        lines = {"current": table.current, "market": table.market_laid}
        facts = {"missing": [line for line, there in lines.items() if not there]}
        faults.append(Fault("spyrium/setup", "missing", facts, leaves=(("setup", table.round),)))
    if table.chooser is not None and table.players[table.chooser].district_known:
        faults.append(_choice_fault(table, action.seat, None))
    elif action.seat != table.turn:
        faults.append(_turn_fault(table, action.seat))
    if isinstance(action, Place) and table.players[action.seat].second_phase:
        early = (("phase", table.round, action.seat),)
        faults.append(Fault("spyrium/phase", "phase", {}, (), early, early))
    if len(faults) > 1:
        faults.sort(key=lambda fault: _ORDER[fault.rule])
    return faults


def _choice_fault(table: Table, seat: int, choice: str | None) -> Fault:
    chooser = seat if table.chooser is None else table.chooser
    facts = {"choice": choice, "chooser": table.setup.players[chooser], "due": choices.due(table)}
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
        {"due": table.setup.players[table.turn]},
        leaves=(*traces, ("phase", table.round, seat)) if passed else traces,
        follows=(*traces, _skipped(table, seat)),
    )


def unsettled(table: Table) -> tuple[Hashable, ...]:
    return tuple(_skipped(table, player.seat) for player in table.players if not player.passed)
