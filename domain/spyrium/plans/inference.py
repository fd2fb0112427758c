"""What an action in a round with holes tells of the table, and what it leaves unchecked."""

from __future__ import annotations

from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import Action, Activate, Pass, Place, UseEvent
from tablelog.domain.spyrium.chance import note_dealt
from tablelog.domain.spyrium.components.cards import WORKERS
from tablelog.domain.spyrium.plans.plan import Plan
from tablelog.domain.spyrium.state import (
    OWNS,
    PASSED,
    PHASE,
    TURN,
    Player,
    Table,
)

_OF_THE_TABLE = (rulebook.MARKET, rulebook.EVENT)


def note_actor(table: Table, player: Player) -> None:
    """Whoever acts has not passed, and those whose turn it would have been have."""
    if TURN in table.unknown:
        table.leave_unchecked(rulebook.TURN, player.seat)
    elif player.seat in (in_line := table.in_line()):
        for seat in in_line[: in_line.index(player.seat)]:
            note_passed(table, table.players[seat])
    table.unknown -= {TURN}
    player.unknown -= {PASSED}
    if player.presumed:
        player.lose_track_of([OWNS])


def note_passed(table: Table, player: Player) -> None:
    player.passed = player.second_phase = True
    player.unknown -= {PASSED, PHASE}
    table.unsure = frozenset(pair for pair in table.unsure if pair[1] != player.seat)


def note_unknowns(table: Table, player: Player, step: Action, plan: Plan | None) -> None:
    """Before the action is carried out."""
    seat = player.seat
    needs = list(plan.needs if plan else ())
    if isinstance(step, Place):
        needs += [rulebook.PHASE] * (PHASE in player.unknown)
        needs += [rulebook.MARKET] * (not table.surely_touches_card(step.gap))
        needs += [rulebook.OF_PLAYERS[WORKERS]] * (not player.knows(WORKERS))
    elif isinstance(step, Pass):
        needs += [rulebook.WORKER] * any(owner == seat for _, owner in table.unsure)
    for need in needs:
        table.leave_unchecked(need, None if need in _OF_THE_TABLE else seat)
    table.may_choose = frozenset()
    note_actor(table, player)
    if not isinstance(step, UseEvent) or step.switch:
        player.unknown -= {PHASE}
    if isinstance(step, Pass):
        note_passed(table, player)
    if plan and plan.revealed and isinstance(step, Activate):
        table.market[step.slot] = plan.revealed
        note_dealt(table, [plan.revealed])
