"""Carries a legal move out."""

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import CHARACTER, NO_CARD, PATENT
from tablelog.domain.spyrium.engine.choices import make_choice, settle
from tablelog.domain.spyrium.engine.grid import NO_GAP
from tablelog.domain.spyrium.engine.move import (
    ACTIVATE,
    CASH,
    CHOOSE,
    LOBBYING,
    OVER_UNUSED,
    PASS,
    PLACE_WORKER,
    SWITCH,
    TAYLORISM,
    USE,
    building_of,
    gap_of,
    has_flag,
    kind_of,
    option_of,
    seat_of,
    slot_of,
    token_of,
    value_of,
)
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.rounds import pass_turn
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.terms import Terms


def play_move(table: Table, move: i64, terms: Terms) -> None:
    """`terms` is written over."""
    kind, player = kind_of(move), table.players[seat_of(move)]
    if kind == CHOOSE:
        make_choice(table, player, option_of(move))
        return
    if kind == PLACE_WORKER:
        player.workers -= 1
        table.add_workers(player, gap_of(move), 1)
    elif kind == PASS:
        player.passed = True
        player.second_phase = True
    else:
        terms.work_out(table, move)
        _move_pieces(table, player, move)
        _pay_and_gain(table, player, terms)
        if kind == CASH:
            player.money_cashed += terms.money_gained
    pass_turn(table, player.seat)


def _move_pieces(table: Table, player: Player, move: i64) -> None:
    kind = kind_of(move)
    if kind in (CASH, ACTIVATE):
        player.second_phase = True
        table.add_workers(player, gap_of(move), -1)
        if kind == ACTIVATE:
            _take_card(table, player, move)
    elif kind == USE:
        player.second_phase = True
        if has_flag(move, TAYLORISM):
            player.taylorism_left -= 1
        else:
            player.buildings.mark_used(building_of(move))
    else:
        player.event_card_used = True
        if has_flag(move, SWITCH):
            player.second_phase = True
        if gap_of(move) != NO_GAP:
            table.add_workers(player, gap_of(move), 1)
    if has_flag(move, LOBBYING):
        player.lobbying_left -= 1
    if value_of(move) != token_of(move):
        player.commerce_left -= 1


def _take_card(table: Table, player: Player, move: i64) -> None:
    market, slot = table.market, slot_of(move)
    card = table.card_in(slot)
    player.activations[slot] += 1
    if card.has_token and market.token_counts[slot] > 0:
        market.take_token(slot, token_of(move))
        if player.commerce_uses > 0:
            player.tokens += 1
    if card.kind == CHARACTER:
        return
    market.lay(slot, NO_CARD)
    if card.kind == PATENT:
        player.add_patent(card)
        return
    if building_of(move) != NO_CARD:
        player.buildings.remove(building_of(move), has_flag(move, OVER_UNUSED))
    player.buildings.add(card.number)


def _pay_and_gain(table: Table, player: Player, terms: Terms) -> None:
    player.money += terms.money_gained - terms.money_paid
    player.spyrium += terms.spyrium_gained - terms.spyrium_paid
    player.points += terms.points_gained - terms.points_paid
    player.workers -= terms.workers_paid
    if terms.workers_gained > 0:
        player.recruit(terms.workers_gained)
    if terms.points_gained > 0 or terms.residence_effects > 0:
        table.residence_effects = terms.residence_effects
        settle(table, player)
