"""What an action in a record with holes tells of the table, and what it leaves unchecked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_TOKEN,
    Action,
    Activate,
    Cash,
    Pass,
    PlaceWorker,
    UseEventCard,
)
from tablelog.domain.spyrium.components.cards import CHARACTER, WORKERS, Card
from tablelog.domain.spyrium.components.grid import GAPS
from tablelog.domain.spyrium.inference import crowds
from tablelog.domain.spyrium.inference.possible import next_to_act, surely_touches_card
from tablelog.domain.spyrium.inference.sites import UNNAMED
from tablelog.domain.spyrium.laying_out import note_dealt
from tablelog.domain.spyrium.leeway import Leeway
from tablelog.domain.spyrium.plan import Plan, PurchasePlan
from tablelog.domain.spyrium.state.player import Player, without
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import MAY_HAVE_PASSED, OWNS, PASSED, PHASE

_ABOUT_NO_PLAYER = (rulebook.MARKET, rulebook.WHICH_EVENT_CARD)


def note_actor(table: Table, player: Player) -> None:
    """Whoever acts has not passed, and those whose turn it would have been have."""
    if table.unknown.turn:
        table.leave_unchecked(rulebook.TURN, player.seat)
        table.unknown = table.unknown._replace(turn=False)
    elif player.seat in (seats := next_to_act(table)):
        for seat in seats[: seats.index(player.seat)]:
            note_passed(table, table.players[seat])
    player.mark_known(PASSED, MAY_HAVE_PASSED)
    if player.unknown.cards_presumed:
        player.forget(OWNS)


def note_passed(table: Table, player: Player, *, unseen: bool = False) -> None:
    """After an `unseen` pass, a worker that turns up was left behind."""
    own = {(gap, seat) for gap, seat in table.unknown.workers if seat == player.seat}
    if unseen:
        table.unknown = table.unknown._replace(left_behind=table.unknown.left_behind | own)
    table.unknown = table.unknown._replace(workers=table.unknown.workers - own)
    player.passed = player.second_phase = True
    player.mark_known(PASSED, MAY_HAVE_PASSED, PHASE)


def note_action(
    table: Table, player: Player, step: Action, plan: Plan | None, leeway: Leeway
) -> None:
    """Before the action is carried out."""
    seat = player.seat
    if plan is None:
        for need in _needs_of_placing_or_passing(table, player, step):
            table.leave_unchecked(need, None if need in _ABOUT_NO_PLAYER else seat)
    else:
        for need, where in plan.unknown.needs:
            table.leave_unchecked(need, None if need in _ABOUT_NO_PLAYER else seat, where)
    if table.unknown.may_choose:
        table.unknown = table.unknown._replace(may_choose=frozenset())
    note_actor(table, player)
    if not isinstance(step, UseEventCard) or step.switch:
        player.mark_known(PHASE)
    elif leeway.unsaid_is_unknown and not player.second_phase:
        player.mark_unknown(PHASE)
    if isinstance(step, Cash | Activate):
        crowds.note_moved(table, seat, step.gap, -1)
    elif isinstance(step, PlaceWorker | UseEventCard) and step.gap is not None:
        crowds.note_moved(table, seat, step.gap, 1)
    elif isinstance(step, Pass):
        note_passed(table, player)
    if plan and plan.unknown.placed_anywhere:
        crowds.allow_for_one_step(table, seat, may_place=True)
        crowds.note_unsure(table, seat, range(len(GAPS)))
    if plan and plan.unknown.revealed and isinstance(step, Activate):
        table.market[step.slot] = plan.unknown.revealed
        note_dealt(table, [plan.unknown.revealed])


def _needs_of_placing_or_passing(table: Table, player: Player, step: Action) -> Iterator[Need]:
    if isinstance(step, PlaceWorker):
        if PHASE in player.unknown.parts:
            yield rulebook.PHASE
        if not surely_touches_card(table, step.gap):
            yield rulebook.MARKET
        if not player.knows(WORKERS):
            yield rulebook.FUNDS[WORKERS]
    elif any(owner == player.seat for _, owner in table.unknown.workers):
        yield rulebook.LEFT_BEHIND


def note_card_taken(table: Table, step: Activate, plan: PurchasePlan, card: Card) -> None:
    """What taking a card, or a token from it, changes of the unknowns about its slot."""
    slots = table.unknown.slots
    if card.kind != CHARACTER:
        slots -= {step.slot}
    elif plan.token == UNKNOWN_TOKEN:
        slots |= {step.slot}
    table.unknown = table.unknown._replace(slots=slots)


def doubt_what_was_used(plan: PurchasePlan, built: Card) -> None:
    """The line does not say whether the building that was built over was a used one."""
    player, gone = plan.player, Counter[str]()
    if plan.replaced:
        gone[plan.replaced] = 1
    elif built.id in plan.unknown.sites:
        # A building that only may be gone matters only if the new one is of its kind.
        gone[built.id] = 1
    if UNNAMED in plan.unknown.sites:
        gone |= Counter(player.used) - Counter(player.buildings)
    for name in (gone & Counter(player.used)).elements():
        player.used = without(player.used, name)
        player.unknown = player.unknown._replace(used_earlier=(*player.unknown.used_earlier, name))
