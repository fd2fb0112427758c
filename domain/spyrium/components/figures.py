"""What an edition of Spyrium holds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from tablelog.domain.editions.values import ASSUMED, Values, each, one_of, rising, table, whole
from tablelog.domain.spyrium.components.cards import (
    BUILDING,
    CHARACTER,
    EVENT,
    PATENT,
    Card,
    read_cards,
)
from tablelog.domain.spyrium.components.grid import SLOTS

EDITIONS = ("published-1", "estimated-1")
OPTIONS = {"discount": ("price", "price-and-crowd")}
_SEATS = range(2, 6)
_PUBLISHED_DECKS = {"A": 30, "B": 20, "C": 9}
_PUBLISHED_KINDS = {PATENT: 7, CHARACTER: 17, BUILDING: 35}
_PUBLISHED_EVENTS = 7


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
    events: dict[str, Card]
    piles: dict[str, list[str]]  # by deck: every copy of its cards, sorted by id
    guessed: bool = False  # whether any card's price is an estimate


def read_figures(values: Values) -> Figures:
    stock = [values.get(f"start.{part}", whole, 0) for part in ("money", "spyrium", "workers")]
    decks = values.get("board.decks", lambda v: each(v, _deck_name, 1, 20), tuple(_PUBLISHED_DECKS))
    no_bag: tuple[tuple[int, ...], int] = ((1,), 1)
    figures = Figures(
        stock[0],
        stock[1],
        stock[2],
        decks,
        values.get("board.residence", partial(rising, least=1), (0,)),
        values.get("board.most-workers", partial(whole, least=stock[2], most=20), 0),
        values.get("board.site", whole, 0),
        values.get("board.discount", whole, 0),
        values.get("board.most-patent-points", whole, 0),
        *values.get("board.tokens", _bag, no_bag),
        values.get("bonus.points", _thresholds, (1, 2)),
        values.get("bonus.money", whole, 0),
        {},
        {},
        {},
    )
    values.get("board.refill", partial(one_of, valid=["whole"]), "", optional=True)
    for kind in (PATENT, EVENT, CHARACTER, BUILDING):
        known = figures.events if kind == EVENT else figures.cards
        for card in read_cards(values, kind, decks):
            if known.setdefault(card.id, card) is not card:
                values.mistake(f"{kind}s.{card.id}", f"a {known[card.id].kind} has this id too")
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
        raise ValueError(f'a deck is named by a letter such as "A", not {value!r}')
    return value


def _bag(value: object) -> tuple[tuple[int, ...], int]:
    bag = table(value, ("values", "each"), required=("values", "each"))
    return rising(bag["values"], 1), whole(bag["each"], 1)


def _thresholds(value: object) -> tuple[int, ...]:
    if len(points := rising(value)) != 2 or not points[0]:
        raise ValueError("must be two scores above 0, as [8, 20]")
    return points


def _deck_size(figures: Figures, deck: str) -> int:
    return len(figures.piles.get(deck, ()))


def _check_whole(values: Values, figures: Figures) -> None:
    for deck in dict.fromkeys(figures.decks):
        size, needed = _deck_size(figures, deck), figures.decks.count(deck) * len(SLOTS)
        if size < needed:
            reason = f"deck {deck} is too small to deal from: its markets take {needed} cards"
            values.mistake("board.decks", f"{reason}, and the `copies` add up to {size}")
    if len(figures.events) < len(figures.decks):
        rounds = len(figures.decks)
        values.mistake("events", f"{rounds} rounds need {rounds} events, not {len(figures.events)}")
    symbols = {"", *(symbol for card in figures.cards.values() for symbol in card.symbols)}
    for card in figures.cards.values():
        for part, symbol in (("effect", card.power.symbol), ("end", card.ending.symbol)):
            if symbol not in symbols:
                values.mistake(card.key(part), f"no building bears the symbol '{symbol}'")


def compare_with_box(figures: Figures) -> list[tuple[str, int, int]]:
    def copies(kind: str) -> int:
        return sum(sum(c.copies.values()) for c in figures.cards.values() if c.kind == kind)

    return [
        *((f"cards in deck {d}", _deck_size(figures, d), n) for d, n in _PUBLISHED_DECKS.items()),
        *((f"{kind}s", copies(kind), n) for kind, n in _PUBLISHED_KINDS.items()),
        ("events", len(figures.events), _PUBLISHED_EVENTS),
    ]


def refuse_seats(figures: Figures, seats: int) -> str | None:
    if seats in _SEATS:
        return None
    return f"Spyrium is for {_SEATS[0]} to {_SEATS[-1]} players, not {seats}"
