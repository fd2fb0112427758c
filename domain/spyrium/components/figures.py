"""What an edition of Spyrium holds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from tablelog.domain.editions.edition import Board, Mark
from tablelog.domain.editions.values import ASSUMED, Values, each, one_of, rising, table, whole
from tablelog.domain.messages import Message
from tablelog.domain.spyrium.components.cards import (
    BUILDING,
    CHARACTER,
    EVENT_CARD,
    PATENT,
    Card,
    read_cards,
)
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.components.names import KINDS

EDITIONS = ("published-1", "estimated-1")
OPTIONS = {
    "discount": {
        "price": Message("A shared symbol lowers only the printed price."),
        "price-and-crowd": Message("A shared symbol lowers what the crowd costs too."),
    }
}
BOARD_MARKS: tuple[Mark, ...] = ()
SEATS = range(2, 6)
_PUBLISHED_DECKS = {"A": 30, "B": 20, "C": 9}
_PUBLISHED_KINDS = {
    PATENT: (Message("patents"), 7),
    CHARACTER: (Message("characters"), 17),
    BUILDING: (Message("buildings"), 35),
}
_PUBLISHED_EVENT_CARDS = 7


@dataclass
class Figures:
    money: int
    spyrium: int
    workers: int
    decks: tuple[str, ...]  # by round
    residence: tuple[int, ...]
    most_workers: int
    site: int
    discount: int
    most_patent_points: int
    token_values: tuple[int, ...]
    tokens_each: int
    bonus_points: tuple[int, ...]
    bonus_money: int
    cards: dict[str, Card]
    event_cards: dict[str, Card]
    piles: dict[str, list[str]]  # by deck: every copy of its cards, sorted by id
    guessed: bool = False  # whether any card's price is an estimate


def read_figures(values: Values) -> Figures:
    money = values.get("start.money", whole, 0)
    spyrium = values.get("start.spyrium", whole, 0)
    workers = values.get("start.workers", whole, 0)
    decks = values.get("board.decks", lambda v: each(v, _deck_name, 1, 20), tuple(_PUBLISHED_DECKS))
    residence: tuple[int, ...]
    residence = values.get("board.residence", partial(rising, least=1), (0,))
    most_workers = values.get("board.most-workers", partial(whole, least=workers, most=20), 0)
    site = values.get("board.site", whole, 0)
    discount = values.get("board.discount", whole, 0)
    most_patent_points = values.get("board.most-patent-points", whole, 0)
    no_bag: tuple[tuple[int, ...], int] = ((1,), 1)
    token_values, tokens_each = values.get("board.tokens", _bag, no_bag)
    figures = Figures(
        money=money,
        spyrium=spyrium,
        workers=workers,
        decks=decks,
        residence=residence,
        most_workers=most_workers,
        site=site,
        discount=discount,
        most_patent_points=most_patent_points,
        token_values=token_values,
        tokens_each=tokens_each,
        bonus_points=values.get("bonus.points", _thresholds, (1, 2)),
        bonus_money=values.get("bonus.money", whole, 0),
        cards={},
        event_cards={},
        piles={},
    )
    values.get("board.refill", partial(one_of, valid=["whole"]), "", optional=True)
    for kind in (PATENT, EVENT_CARD, CHARACTER, BUILDING):
        known = figures.event_cards if kind == EVENT_CARD else figures.cards
        for card in read_cards(values, kind, decks):
            if known.setdefault(card.id, card) is not card:
                reason = Message("a {kind} has this id too", kind=KINDS[known[card.id].kind])
                values.mistake(f"{kind}s.{card.id}", reason)
    for deck in decks:
        by_id = sorted(figures.cards.items())
        figures.piles[deck] = [n for n, card in by_id for _ in range(card.copies.get(deck, 0))]
    figures.guessed = any(
        value.source == ASSUMED for key, value in values.found.items() if key.endswith(".price")
    )
    if not values.mistakes:
        _check_whole(values, figures)
    return figures


def _deck_name(value: object) -> str:
    if not isinstance(value, str) or not value.isalpha():
        raise ValueError(
            Message('a deck is named by a letter such as "A", not {value}', value=repr(value))
        )
    return value


def _bag(value: object) -> tuple[tuple[int, ...], int]:
    bag = table(value, ("values", "each"), required=("values", "each"))
    return rising(bag["values"], 1), whole(bag["each"], 1)


def _thresholds(value: object) -> tuple[int, ...]:
    if len(points := rising(value)) != 2 or not points[0]:
        raise ValueError(Message("must be two scores above 0, as [8, 20]"))
    return points


def _deck_size(figures: Figures, deck: str) -> int:
    return len(figures.piles.get(deck, ()))


def _check_whole(values: Values, figures: Figures) -> None:
    for deck in dict.fromkeys(figures.decks):
        size, needed = _deck_size(figures, deck), figures.decks.count(deck) * len(SLOTS)
        if size < needed:
            reason = Message(
                "deck {deck} is too small to deal from: its markets take {needed} cards, and the "
                "`copies` add up to {size}",
                deck=deck,
                needed=needed,
                size=size,
            )
            values.mistake("board.decks", reason)
    if len(figures.event_cards) < len(figures.decks):
        rounds, count = len(figures.decks), len(figures.event_cards)
        reason = Message(
            "{rounds} rounds need {rounds} events, not {count}", rounds=rounds, count=count
        )
        values.mistake("events", reason)
    symbols = {"", *(symbol for card in figures.cards.values() for symbol in card.symbols)}
    for card in figures.cards.values():
        for part, symbol in (("effect", card.power.symbol), ("end", card.ending.symbol)):
            if symbol not in symbols:
                reason = Message("no building bears the symbol '{symbol}'", symbol=symbol)
                values.mistake(card.key(part), reason)


def settable_boards(figures: Figures) -> dict[str, Board]:
    return {}


def compare_with_box(figures: Figures) -> list[tuple[Message, int, int]]:
    counts = []
    for deck, published in _PUBLISHED_DECKS.items():
        what = Message("cards in deck {deck}", deck=deck)
        counts.append((what, _deck_size(figures, deck), published))
    for kind, (what, published) in _PUBLISHED_KINDS.items():
        of_kind = (card for card in figures.cards.values() if card.kind == kind)
        counts.append((what, sum(sum(card.copies.values()) for card in of_kind), published))
    return [*counts, (Message("events"), len(figures.event_cards), _PUBLISHED_EVENT_CARDS)]


def refuse_seats(figures: Figures, seats: int) -> Message | None:
    if seats in SEATS:
        return None
    return Message(
        "Spyrium is for {least} to {most} players, not {seats}",
        least=SEATS[0],
        most=SEATS[-1],
        seats=seats,
    )
