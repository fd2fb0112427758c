"""Steps that the record does not give, and what they leave unknown."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.rules import unchecked
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import UNKNOWN_CARD, Laid
from tablelog.domain.spyrium.checks.turn_order import order_faults
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.effects import pass_turn
from tablelog.domain.spyrium.inference import crowds
from tablelog.domain.spyrium.inference.from_actions import note_actor
from tablelog.domain.spyrium.laying_out import begin_play
from tablelog.domain.spyrium.state.player import UNSTATED, Player, without
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import (
    AVAILABLE,
    MAY_HAVE_PASSED,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    STOCK,
    TOKENS,
    USED,
)

_ALL_GAPS = range(len(GAPS))


def skip(table: Table) -> None:
    table.unknown = table.unknown._replace(has_holes=True, skipped=True, turn=True)
    if not table.market_laid:
        table.market, table.market_laid = [UNKNOWN_CARD] * len(SLOTS), True
    begin_play(table)
    table.chooser, table.residence_effects = None, 0
    playing = [player for player in table.players if not player.passed]
    table.unknown = table.unknown._replace(may_choose=frozenset(p.seat for p in playing))
    for player in playing:
        gaps = _ALL_GAPS if _may_place(table, player) else table.gaps_of(player.seat)
        crowds.forget_limits(table, player.seat)
        for gap in gaps:
            table.gaps[gap] = tuple(seat for seat in table.gaps[gap] if seat != player.seat)
        crowds.note_unsure(table, player.seat, gaps)
        _allow_for_any_action(table, player, may_pass=True)
        _allow_for_any_choice(player)


def readings(table: Table, seat: int) -> list[tuple[Table, Sequence[Fault]]]:
    """One table holds every reading: what they differ in is unknown."""
    table = table.copy()
    table.note_hole()
    player = table.players[seat]
    if table.chooser == seat:
        _choose_unseen(table, player)
        return [(table, ())]
    faults, may_choose = order_faults(table, seat), seat in table.unknown.may_choose
    if may_choose:
        _allow_for_any_choice(player)
        table.unknown = table.unknown._replace(may_choose=frozenset([seat]))
        if faults and table.chooser is None:
            return [(table, ())]
    choices.lapse(table, None)
    begin_play(table)
    if not may_choose:
        note_actor(table, player)
    _act_unseen(table, player)
    table.unknown = table.unknown._replace(turn=False)
    pass_turn(table, seat, None)
    return [(table, faults)]


def _act_unseen(table: Table, player: Player) -> None:
    seat, held = player.seat, table.gaps_of(player.seat)
    may_place = _may_place(table, player)
    crowds.allow_for_one_step(table, seat, may_place=may_place)
    for gap in held:
        table.gaps[gap] = without(table.gaps[gap], seat)
    crowds.note_unsure(table, seat, held)
    _allow_for_any_action(table, player, may_pass=not held)
    if may_place:
        crowds.note_unsure(table, seat, _ALL_GAPS)
    table.unknown = table.unknown._replace(may_choose=frozenset([seat]))
    player.bonus = player.bonus or UNSTATED
    player.actions += 1


def _may_place(table: Table, player: Player) -> bool:
    if not player.second_phase:
        return True
    card = table.event_card
    return not player.event_card_used and (card is None or card.power.kind == cards.PLACE)


def _allow_for_any_action(table: Table, player: Player, *, may_pass: bool) -> None:
    """The player's workers that may have left the market are among the unsure ones already."""
    gaps = [gap for gap, seat in table.unknown.workers if seat == player.seat]
    beside = {slot for gap in gaps for slot in SLOTS_OF_GAP[gap]}
    reached = {slot: laid for slot in beside if (laid := table.market[slot])}
    table.unknown = table.unknown._replace(slots=table.unknown.slots.union(reached))
    parts = [*STOCK, SPENT, USED, MAY_HAVE_PASSED]
    if reached:
        parts.append(TOKENS)
    if may_pass:
        parts.append(PASSED)
    if not player.second_phase:
        parts.append(PHASE)
    if player.unknown.cards_presumed or any(
        _may_be_owned(table, laid) for laid in reached.values()
    ):
        parts.append(OWNS)
    player.forget(*parts)


def _may_be_owned(table: Table, laid: Laid) -> bool:
    card = table.figures.cards.get(laid.card)
    return card is None or card.kind != cards.CHARACTER


def _allow_for_any_choice(player: Player) -> None:
    player.forget(RESIDENCE, POINTS, MONEY, WORKERS, AVAILABLE)
    player.bonus = player.bonus or UNSTATED


def _choose_unseen(table: Table, player: Player) -> None:
    if table.residence_effects:
        player.forget(RESIDENCE, POINTS)
        table.unknown = table.unknown._replace(may_choose=frozenset([player.seat]))
        choices.allow_for_bonuses(table, player)
    else:
        player.forget(MONEY, WORKERS, AVAILABLE)
        player.bonus = UNSTATED
        player.second_bonus |= player.points >= table.figures.bonus_points[1]
    table.chooser, table.residence_effects = None, 0


def may_be_over(table: Table) -> bool:
    return all(player.passed or PASSED in player.unknown.parts for player in table.players)


def omits_lines(table: Table) -> bool:
    return False


def unknowns(table: Table) -> list[unchecked.Unknown]:
    return unchecked.unknowns(table.unchecked, table.conditions.players)
