"""What an action in a round with holes tells of the table, and what it leaves unchecked."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium import crowds, rulebook
from tablelog.domain.spyrium.actions import Action, Activate, Pass, PlaceWorker, UseEvent
from tablelog.domain.spyrium.chance import note_dealt
from tablelog.domain.spyrium.components.cards import WORKERS
from tablelog.domain.spyrium.components.grid import GAPS
from tablelog.domain.spyrium.plans.leeway import Leeway
from tablelog.domain.spyrium.plans.plan import Plan
from tablelog.domain.spyrium.state import (
    MAY_HAVE_PASSED,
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
    player.unknown -= {PASSED, MAY_HAVE_PASSED}
    if player.presumed:
        player.lose_track_of([OWNS])


def note_passed(table: Table, player: Player, *, unseen: bool = False) -> None:
    """After an `unseen` pass, a worker that turns up was left behind."""
    if unseen:
        table.left_behind |= {place for place in table.unsure if place[1] == player.seat}
    player.passed = player.second_phase = True
    player.unknown -= {PASSED, MAY_HAVE_PASSED, PHASE}
    table.unsure = frozenset(pair for pair in table.unsure if pair[1] != player.seat)


def _needs_without_a_plan(table: Table, player: Player, step: Action) -> Iterator[Need]:
    if isinstance(step, PlaceWorker):
        if PHASE in player.unknown:
            yield rulebook.PHASE
        if not table.surely_touches_card(step.gap):
            yield rulebook.MARKET
        if not player.knows(WORKERS):
            yield rulebook.OF_PLAYERS[WORKERS]
    elif any(owner == player.seat for _, owner in table.unsure):
        yield rulebook.LEFT_BEHIND


def note_unknowns(
    table: Table, player: Player, step: Action, plan: Plan | None, leeway: Leeway
) -> None:
    """Before the action is carried out."""
    seat = player.seat
    needs = plan.needs if plan else [(n, "") for n in _needs_without_a_plan(table, player, step)]
    for need, where in needs:
        table.leave_unchecked(need, None if need in _OF_THE_TABLE else seat, where)
    table.may_choose = frozenset()
    note_actor(table, player)
    if not isinstance(step, UseEvent) or step.switch:
        player.unknown -= {PHASE}
    elif leeway.unsaid and not player.second_phase:
        player.unknown |= {PHASE}
    if table.around and (gap := getattr(step, "gap", None)) is not None:
        crowds.note_moved(table, seat, gap, 1 if isinstance(step, PlaceWorker | UseEvent) else -1)
    if plan and plan.placed_anywhere:
        crowds.allow_for_one_step(table, seat, may_place=True)
        table.unsure |= {(gap, seat) for gap in range(len(GAPS))}
    if isinstance(step, Pass):
        note_passed(table, player)
    if plan and plan.revealed and isinstance(step, Activate):
        table.market[step.slot] = plan.revealed
        note_dealt(table, [plan.revealed])
