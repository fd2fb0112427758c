"""Lays out a round's event cards and market: as recorded while that fits, and else by chance."""

from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.grid import SLOTS
from tablelog.domain.spyrium.engine.market import Market
from tablelog.domain.spyrium.engine.opening import BY_CHANCE, UNKNOWN, Opening
from tablelog.domain.spyrium.engine.table import Table


def lay_out(table: Table, dice: Dice) -> None:
    """What the open round still lacks. After a part that does not fit, all is left to chance."""
    opening = table.script[table.round] if table.round < len(table.script) else BY_CHANCE
    if table.current == NO_CARD:
        if not _current_fits(table, opening):
            opening = BY_CHANCE
        _lay_current(table, opening, dice)
    if not table.future_laid:
        if opening.future != UNKNOWN and table.supply.event_cards_left[opening.future] == 0:
            opening = BY_CHANCE
        _lay_future(table, opening, dice)
    if not _market_fits(table, opening.market):
        opening = BY_CHANCE
    _lay_market(table, opening.market, dice)
    table.laid_out = True


def _current_fits(table: Table, opening: Opening) -> bool:
    if opening.current == UNKNOWN:
        return True
    if table.announced != NO_CARD and not (
        opening.current == table.announced
        and _may_be_the_same(opening.current_token, table.announced_token)
    ):
        return False
    return table.supply.event_cards_left[opening.current] > 0 and opening.current != table.future


def _may_be_the_same(token: i64, other: i64) -> bool:
    return other == UNKNOWN or token in (other, UNKNOWN)


def _lay_current(table: Table, opening: Opening, dice: Dice) -> None:
    supply, card, token = table.supply, opening.current, opening.current_token
    if table.announced != NO_CARD:
        card = table.announced
        if table.announced_token != UNKNOWN:
            token = table.announced_token
    elif card == UNKNOWN:
        card = supply.pick_event_card(dice)
    if card == NO_CARD:
        return
    table.current = card
    table.current_token = _event_cards_token(table, card, token, dice)
    supply.event_cards_left[card] = 0
    # The token of an announced card was drawn in the last round.
    if table.announced == NO_CARD and table.figures.event_cards[card].has_token:
        supply.take_token(table.current_token)


def _lay_future(table: Table, opening: Opening, dice: Dice) -> None:
    card = table.supply.pick_event_card(dice) if opening.future == UNKNOWN else opening.future
    if card == NO_CARD:
        return
    table.future_laid = True
    table.future = card
    table.future_token = _event_cards_token(table, card, opening.future_token, dice)
    if table.figures.event_cards[card].has_token:
        table.supply.take_token(table.future_token)


def _event_cards_token(table: Table, card: i64, recorded: i64, dice: Dice) -> i64:
    if not table.figures.event_cards[card].has_token:
        return 0
    return table.supply.pick_token(dice) if recorded == UNKNOWN else recorded


def _market_fits(table: Table, recorded: Market) -> bool:
    pile = table.figures.pile_of(table.round)
    for slot in range(SLOTS):
        card = recorded.cards[slot]
        if card in (UNKNOWN, NO_CARD):
            continue
        copies: i64 = 0
        for other in range(slot + 1):
            if recorded.cards[other] == card:
                copies += 1
        if copies > table.supply.cards_left[pile + card]:
            return False
    return True


def _lay_market(table: Table, recorded: Market, dice: Dice) -> None:
    figures, supply, market = table.figures, table.supply, table.market
    pile = figures.pile_of(table.round)
    # All that is recorded leaves the supply first, so that chance cannot take it.
    market.copy_from(recorded)
    for slot in range(SLOTS):
        if market.cards[slot] not in (UNKNOWN, NO_CARD):
            supply.take_card(pile, market.cards[slot])
        for index in range(market.token_counts[slot]):
            supply.take_token(market.token(slot, index))
    for slot in range(SLOTS):
        if market.cards[slot] == UNKNOWN:
            market.lay(slot, supply.pick_card(pile, dice))
            if market.cards[slot] != NO_CARD:
                supply.take_card(pile, market.cards[slot])
        if market.cards[slot] == NO_CARD:
            continue
        while market.token_counts[slot] < figures.tokens_due(figures.cards[market.cards[slot]]):
            token = supply.pick_token(dice)
            supply.take_token(token)
            market.add_token(slot, token)
