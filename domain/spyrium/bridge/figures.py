"""Resolves an edition's figures for the engine, once for a game's conditions."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.engine import cards as engine
from tablelog.domain.spyrium.engine.figures import Figures as EngineFigures

_KINDS = {
    cards.CHARACTER: engine.CHARACTER,
    cards.BUILDING: engine.BUILDING,
    cards.PATENT: engine.PATENT,
    cards.EVENT_CARD: engine.EVENT_CARD,
}
_POWERS = {
    cards.TRADE: engine.TRADE,
    cards.PLACE: engine.PLACE,
    cards.USE_AGAIN: engine.USE_AGAIN,
    cards.NO_WORKERS: engine.NO_WORKERS,
    cards.CASH_BONUS: engine.CASH_BONUS,
    cards.NO_CROWD: engine.NO_CROWD,
    cards.SITE_DISCOUNT: engine.SITE_DISCOUNT,
    cards.WORKER_POINTS: engine.WORKER_POINTS,
    cards.KEEP_TOKENS: engine.KEEP_TOKENS,
}
_COUNTS = {
    cards.SPYRIUM: engine.COUNTS_SPYRIUM,
    cards.MONEY: engine.COUNTS_MONEY,
    cards.RESIDENCE: engine.COUNTS_RESIDENCE,
    cards.WORKERS: engine.COUNTS_WORKERS,
    "buildings": engine.COUNTS_BUILDINGS,
    "tokens": engine.COUNTS_TOKENS,
    "printed": engine.COUNTS_PRINTED,
}
_NAMED_AMOUNTS = {cards.TOKEN: engine.AS_THE_TOKEN, cards.WORKERS: engine.AS_THE_WORKERS}


class Resolved(NamedTuple):
    """The engine's figures, and its numbers of the cards by their ids."""

    figures: EngineFigures
    cards: dict[str, int]
    event_cards: dict[str, int]


def engine_figures(conditions: Conditions[Figures]) -> EngineFigures:
    return resolved(conditions).figures


@lru_cache(maxsize=64)
def resolved(conditions: Conditions[Figures]) -> Resolved:
    figures = conditions.figures
    market_cards = [card for _, card in sorted(figures.cards.items())]
    event_cards = [card for _, card in sorted(figures.event_cards.items())]
    symbols = sorted({symbol for card in market_cards for symbol in card.symbols})
    decks = list(dict.fromkeys(figures.decks))
    first_bonus_points, second_bonus_points = figures.bonus_points
    for_the_engine = EngineFigures(
        seats=len(conditions.players),
        starter=conditions.starter,
        cards=[_card(number, card, symbols) for number, card in enumerate(market_cards)],
        event_cards=[_card(number, card, symbols) for number, card in enumerate(event_cards)],
        decks=[decks.index(deck) for deck in figures.decks],
        copies=[card.copies.get(deck, 0) for deck in decks for card in market_cards],
        residence=list(figures.residence),
        most_workers=figures.most_workers,
        site=figures.site,
        discount=figures.discount,
        discount_off_crowd=conditions.options["discount"] == "price-and-crowd",
        most_patent_points=figures.most_patent_points,
        token_values=list(figures.token_values),
        tokens_each=figures.tokens_each,
        first_bonus_points=first_bonus_points,
        second_bonus_points=second_bonus_points,
        bonus_money=figures.bonus_money,
    )
    return Resolved(
        for_the_engine,
        {card.id: number for number, card in enumerate(market_cards)},
        {card.id: number for number, card in enumerate(event_cards)},
    )


def _card(number: int, card: cards.Card, symbols: list[str]) -> engine.Card:
    def symbol(name: str) -> int:
        return symbols.index(name) if name else engine.NO_SYMBOL

    ending = card.ending
    return engine.Card(
        number=number,
        name=card.id,
        kind=_KINDS[card.kind],
        price=card.price,
        has_token=card.token,
        once=_trade(card.once),
        options=[_trade(option) for option in card.options],
        points=card.points,
        symbols=sorted(map(symbol, card.symbols)),
        power=_POWERS[card.power.kind],
        power_symbol=symbol(card.power.symbol),
        power_amount=card.power.amount,
        uses=card.uses,
        ending=engine.Ending(
            _COUNTS[ending.counts], ending.per, ending.points, symbol(ending.symbol)
        ),
    )


def _trade(trade: cards.Trade) -> engine.Trade:
    return engine.Trade(_amounts(trade.pay), _amounts(trade.gain))


def _amounts(amounts: cards.Amounts) -> engine.Amounts:
    numbers = {
        resource: amount if isinstance(amount, int) else _NAMED_AMOUNTS[amount]
        for resource, amount in amounts
    }
    return engine.Amounts(
        money=numbers.get(cards.MONEY, 0),
        spyrium=numbers.get(cards.SPYRIUM, 0),
        workers=numbers.get(cards.WORKERS, 0),
        points=numbers.get(cards.POINTS, 0),
        residence=numbers.get(cards.RESIDENCE, 0),
    )
