"""Steps that the record does not give, and what they leave unknown."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.rules import unchecked
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices, crowds
from tablelog.domain.spyrium.actions import UNKNOWN_CARD
from tablelog.domain.spyrium.chance import lay_out_unseen
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.effects import pass_turn
from tablelog.domain.spyrium.legality import order_faults
from tablelog.domain.spyrium.plans.inference import note_actor
from tablelog.domain.spyrium.state import (
    AVAILABLE,
    MAY_HAVE_PASSED,
    OWNS,
    PASSED,
    PHASE,
    SPENT,
    STOCK,
    TOKENS,
    TURN,
    UNSTATED,
    USED,
    Player,
    Table,
    without,
)

_ALL_GAPS = range(len(GAPS))


def skip(table: Table) -> None:
    table.skipped = table.holed = True
    if not table.market_laid:
        table.market, table.market_laid = [UNKNOWN_CARD] * len(SLOTS), True
    lay_out_unseen(table)
    table.unknown |= {TURN}
    table.chooser, table.residence_effects = None, 0
    playing = [player for player in table.players if not player.passed]
    table.may_choose = frozenset(player.seat for player in playing)
    for player in playing:
        placing = _may_place(table, player)
        crowds.forget_limits(table, player.seat)
        for gap in _ALL_GAPS if placing else table.gaps_of(player.seat):
            table.gaps[gap] = tuple(seat for seat in table.gaps[gap] if seat != player.seat)
            table.unsure |= {(gap, player.seat)}
        _lose_an_action(table, player, may_pass=True)
        _lose_a_choice(player)


def readings(table: Table, seat: int) -> list[tuple[Table, Sequence[Fault]]]:
    """One table holds every reading: what they differ in is unknown."""
    table = table.copy()
    table.holed = True
    player = table.players[seat]
    if table.chooser == seat:
        _choose_unseen(table, player)
        return [(table, ())]
    faults, may_choose = order_faults(table, seat), seat in table.may_choose
    if may_choose:
        _lose_a_choice(player)
        table.may_choose = frozenset([seat])
        if faults and table.chooser is None:
            return [(table, ())]
    choices.lapse(table, None)
    lay_out_unseen(table)
    if not may_choose:
        note_actor(table, player)
    _act_unseen(table, player)
    table.unknown -= {TURN}
    pass_turn(table, seat, None)
    return [(table, faults)]


def _act_unseen(table: Table, player: Player) -> None:
    seat, held = player.seat, table.gaps_of(player.seat)
    crowds.allow_for_one_step(table, seat, may_place=_may_place(table, player))
    for gap in held:
        table.gaps[gap] = without(table.gaps[gap], seat)
    table.unsure |= {(gap, seat) for gap in held}
    placing = _may_place(table, player)
    _lose_an_action(table, player, may_pass=not held)
    table.unsure |= {(gap, seat) for gap in _ALL_GAPS if placing}
    table.may_choose = frozenset([seat])
    player.bonus = player.bonus or UNSTATED
    player.actions += 1


def _may_place(table: Table, player: Player) -> bool:
    event = table.event
    by_event = not player.event_used and (not event or event.power.kind == cards.PLACE)
    return by_event or not player.second_phase


def _lose_an_action(table: Table, player: Player, *, may_pass: bool) -> None:
    """The player's workers that may have left the market are among the unsure ones already."""
    beside = {s for gap, seat in table.unsure if seat == player.seat for s in SLOTS_OF_GAP[gap]}
    reached = {slot: laid for slot in beside if (laid := table.market[slot])}
    table.thinned |= reached.keys()
    kinds = {getattr(table.figures.cards.get(laid.card), "kind", None) for laid in reached.values()}
    lost = {*STOCK, SPENT, USED, *[TOKENS] * bool(kinds), MAY_HAVE_PASSED, *[PASSED] * may_pass}
    lost |= {OWNS} if kinds - {cards.CHARACTER} or player.presumed else set()
    player.lose_track_of(lost | (set() if player.second_phase else {PHASE}))


def _lose_a_choice(player: Player) -> None:
    player.lose_track_of((RESIDENCE, POINTS, MONEY, WORKERS, AVAILABLE))
    player.bonus = player.bonus or UNSTATED


def _choose_unseen(table: Table, player: Player) -> None:
    if table.residence_effects:
        player.lose_track_of((RESIDENCE, POINTS))
        table.may_choose = frozenset([player.seat])
        choices.allow_for_bonuses(table, player)
    else:
        player.lose_track_of((MONEY, WORKERS, AVAILABLE))
        player.bonus = UNSTATED
        player.second_bonus |= player.points >= table.figures.bonus_points[1]
    table.chooser, table.residence_effects = None, 0


def may_be_over(table: Table) -> bool:
    return all(player.passed or PASSED in player.unknown for player in table.players)


def omits_lines(table: Table) -> bool:
    return False


def unknowns(table: Table) -> list[unchecked.Unknown]:
    return unchecked.unknowns(table.unchecked, table.conditions.players)
