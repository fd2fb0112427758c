"""The legal moves. Each `add_` function adds one family of them, so a bot can ask for a few."""

from mypy_extensions import i64

from tablelog.domain.engine.moves import Moves
from tablelog.domain.spyrium.engine.cards import (
    BUILDING,
    CHARACTER,
    NO_CARD,
    PLACE,
    TRADE,
    Card,
)
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, GAPS, NO_SLOT, SECOND_SLOT
from tablelog.domain.spyrium.engine.move import (
    ADVANCE,
    LOBBYING,
    OVER_UNUSED,
    SCORE,
    SWITCH,
    TAKE_MONEY,
    TAKE_WORKER,
    TAYLORISM,
    activate,
    cash,
    choose,
    pass_round,
    place_worker,
    slot_of,
    use,
    use_event_card,
    with_building,
    with_gap,
    with_token,
)
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.prices import price_due
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.trades import can_pay, can_use, can_use_again


def add_legal_moves(table: Table, player: Player, moves: Moves) -> None:
    if table.chooser == player.seat:
        add_choices(table, player, moves)
        return
    add_placements(table, player, moves)
    add_event_card_uses(table, player, moves)
    add_takings_back(table, player, moves)
    add_uses(player, moves)
    if player.in_market == 0:
        moves.add(pass_round(player.seat))


def add_choices(table: Table, player: Player, moves: Moves) -> None:
    if table.residence_effects > 0:
        moves.add(choose(player.seat, ADVANCE))
        moves.add(choose(player.seat, SCORE))
    else:
        moves.add(choose(player.seat, TAKE_WORKER))
        moves.add(choose(player.seat, TAKE_MONEY))


def add_placements(table: Table, player: Player, moves: Moves) -> None:
    if player.second_phase or player.workers <= 0:
        return
    market = table.market
    for gap in range(GAPS):
        if market.touches_card(gap):
            moves.add(place_worker(player.seat, gap))


def add_uses(player: Player, moves: Moves) -> None:
    buildings = player.buildings
    for index in range(buildings.count):
        fresh = buildings.unused(index) > 0
        again = player.taylorism_left > 0 and buildings.used[index] > 0
        if not (fresh or again):
            continue
        building = player.figures.cards[buildings.cards[index]]
        for option in range(len(building.options)):
            if can_use(player, building, building.options[option]):
                move = use(player.seat, building.number, option)
                if fresh:
                    moves.add(move)
                if again:
                    moves.add(move | TAYLORISM)


def add_takings_back(table: Table, player: Player, moves: Moves) -> None:
    """Every cash and every activation."""
    if player.in_market == 0:
        return
    for gap in range(GAPS):
        if player.placed[gap] == 0:
            continue
        if table.market.touches_card(gap):
            _add_takings_at(table, player, gap, FIRST_SLOT[gap], moves)
            _add_takings_at(table, player, gap, SECOND_SLOT[gap], moves)
        else:
            moves.add(cash(player.seat, gap, NO_SLOT))


def _add_takings_at(table: Table, player: Player, gap: i64, slot: i64, moves: Moves) -> None:
    if table.market.cards[slot] != NO_CARD:
        moves.add(cash(player.seat, gap, slot))
        add_activations(table, player, gap, slot, moves)


def add_activations(table: Table, player: Player, gap: i64, slot: i64, moves: Moves) -> None:
    """Of the card in the slot, by the player's worker in the gap."""
    move, card, crowd = activate(player.seat, gap, slot), table.card_in(slot), table.crowd(slot)
    _add_sites(table, player, card, move, crowd, moves)
    if crowd > 0 and player.lobbying_left > 0:
        _add_sites(table, player, card, move | LOBBYING, 0, moves)


def _add_sites(
    table: Table, player: Player, card: Card, move: i64, crowd: i64, moves: Moves
) -> None:
    _add_tokens(table, player, card, move, price_due(player, card, crowd, NO_CARD), moves)
    if card.kind != BUILDING:
        return
    buildings = player.buildings
    for index in range(buildings.count):
        old = buildings.cards[index]
        over, price = with_building(move, old), price_due(player, card, crowd, old)
        _add_tokens(table, player, card, over, price, moves)
        if buildings.used[index] > 0 and buildings.unused(index) > 0:
            _add_tokens(table, player, card, over | OVER_UNUSED, price, moves)


def _add_tokens(
    table: Table, player: Player, card: Card, move: i64, price: i64, moves: Moves
) -> None:
    if price > max(player.money, 0):
        return
    if not card.has_token:
        if card.once.pay.is_nothing or can_pay(player, card.once.pay, 0, price, 0):
            moves.add(move)
        return
    market, slot = table.market, slot_of(move)
    if card.kind != CHARACTER and market.token_counts[slot] == 0:
        _add_values(player, card, move, price, 0, moves)
    for index in range(market.token_counts[slot]):
        token = market.token(slot, index)
        if index == 0 or token != market.token(slot, index - 1):
            _add_values(player, card, move, price, token, moves)


def _add_values(
    player: Player, card: Card, move: i64, price: i64, token: i64, moves: Moves
) -> None:
    """For each value that the token may count as."""
    if can_pay(player, card.once.pay, token, price, 0):
        moves.add(with_token(move, token, token))
    if player.commerce_left > 0:
        for value in player.figures.token_values:
            if value != token and can_pay(player, card.once.pay, value, price, 0):
                moves.add(with_token(move, token, value))


def add_event_card_uses(table: Table, player: Player, moves: Moves) -> None:
    if player.event_card_used:
        return
    card, token = table.event_card(), table.current_token
    _add_event_card_uses_as(table, player, card, token, moves)
    if card.has_token and player.commerce_left > 0:
        for value in table.figures.token_values:
            if value != token:
                _add_event_card_uses_as(table, player, card, value, moves)


def _add_event_card_uses_as(
    table: Table, player: Player, card: Card, value: i64, moves: Moves
) -> None:
    """With its token counting as that value."""
    if card.power == TRADE:
        for option in range(len(card.options)):
            if can_pay(player, card.options[option].pay, value, 0, 0):
                _add_in_each_phase(player, _event_card_use(table, player, option, value), moves)
    elif card.power == PLACE:
        if can_pay(player, card.once.pay, value, 0, 1):
            move = _event_card_use(table, player, 0, value)
            for gap in range(GAPS):
                if table.market.touches_card(gap):
                    _add_in_each_phase(player, with_gap(move, gap), moves)
    else:
        _add_second_uses(table, player, card, value, moves)


def _add_second_uses(table: Table, player: Player, card: Card, value: i64, moves: Moves) -> None:
    buildings = player.buildings
    for index in range(buildings.count):
        if buildings.used[index] == 0:
            continue
        building = table.figures.cards[buildings.cards[index]]
        for option in range(len(building.options)):
            if can_use_again(player, building, building.options[option], card.once.pay, value):
                move = with_building(_event_card_use(table, player, option, value), building.number)
                _add_in_each_phase(player, move, moves)


def _event_card_use(table: Table, player: Player, option: i64, value: i64) -> i64:
    return with_token(use_event_card(player.seat, option), table.current_token, value)


def _add_in_each_phase(player: Player, move: i64, moves: Moves) -> None:
    moves.add(move)
    if not player.second_phase:
        moves.add(move | SWITCH)
