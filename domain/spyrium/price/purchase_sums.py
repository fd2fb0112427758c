"""Every sum that a `Purchase` can come to, from what it says alone. It needs no table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import Any

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import CASH, SOME_BUILDING, Purchase
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import BUILDING, MONEY, PATENT, TOKEN, WORKERS, Card
from tablelog.domain.spyrium.components.figures import SEATS, Figures
from tablelog.domain.spyrium.price.amount_due import (
    Term,
    cash_terms,
    new_site_terms,
    price_terms,
    total,
)

Sums = Mapping[int, list[Term]]  # by what is due, the plainest terms that give it
OPTIONAL_POWERS = (cards.NO_CROWD, cards.KEEP_TOKENS)
_MOST_PATENTS = 4  # that can bear on one sum, since every subset of them is tried


def possible_sums(conditions: Conditions[Figures], purchase: Purchase) -> Sums:
    # Nobody has to use a patent, so a sum that is right without one is not put in doubt by the
    # other sums that the patent would give.
    facts = replace(purchase, seat=0, amount=None)
    plain = _sums(conditions, facts, suppose_optional=False)
    if purchase.amount in plain or purchase.patents is not None:
        return plain
    return {**_sums(conditions, facts, suppose_optional=True), **plain}


def most_crowd(figures: Figures) -> int:
    return SEATS[-1] * figures.most_workers - 1


def most_buildings(figures: Figures) -> int:
    return sum(sum(card.copies.values()) for card in of_kind(figures, BUILDING))


def of_kind(figures: Figures, *kinds: str) -> list[Card]:
    return [card for card in figures.cards.values() if card.kind in kinds and card.copies]


def costs_its_token(card: Card) -> bool:
    return (MONEY, TOKEN) in card.once.pay


def patents_that_matter(figures: Figures, purchase: Purchase) -> list[Card]:
    powers = set()
    if purchase.card == CASH:
        powers.add(cards.CASH_BONUS)
    elif purchase.crowd != 0:
        powers.add(cards.NO_CROWD)
    for card in _cards(figures, purchase):
        if card.kind == BUILDING and not purchase.replacing and purchase.buildings != 0:
            powers.add(cards.SITE_DISCOUNT)
        if costs_its_token(card):
            powers.add(cards.KEEP_TOKENS)
    patents = [card for card in of_kind(figures, PATENT) if card.power.kind in powers]
    # A patent works only from the action after the one that buys it.
    is_unique = {card.id for card in patents if sum(card.copies.values()) == 1}
    return [card for card in patents if not (card.id == purchase.card and card.id in is_unique)]


def patent_sets(patents: Sequence[Card]) -> list[tuple[Card, ...]]:
    """The smallest first."""
    some = patents[:_MOST_PATENTS]
    return [each for size in range(len(some) + 1) for each in combinations(some, size)]


def symbols_are_assumed(conditions: Conditions[Figures], card: Card, old: Card) -> bool:
    """Whether the discount for building over `old` rests on an estimate."""
    is_open = conditions.figures.guessed or bool(card.symbols and old.symbols)
    return is_open and bool(conditions.edition.assumed([card.key("symbols"), old.key("symbols")]))


def fact_to_settle(conditions: Conditions[Figures], purchase: Purchase) -> tuple[str, bool]:
    """The name of the unknown fact to ask for, and whether it alone settles the answer."""
    if purchase.card is None:
        return "card", False
    now, matter = possible_sums(conditions, purchase).keys(), []
    for name, ways in _ways_to_fill(conditions.figures, purchase):
        filled = [possible_sums(conditions, replace(purchase, **way)).keys() for way in ways]
        if any(sums != now for sums in filled):
            if all(len(sums) == 1 or purchase.amount not in sums for sums in filled):
                return name, purchase.amount is not None or all(len(s) == 1 for s in filled)
            matter.append(name)
    return (matter[0], False) if matter else (WORKERS, True)


def _ways_to_fill(
    figures: Figures, purchase: Purchase
) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    if purchase.crowd is None:
        yield "crowd", [{"crowd": n} for n in range(most_crowd(figures) + 1)]
    if not purchase.new_site and not purchase.replacing:
        yield "site", [{"new_site": True}, {"replacing": SOME_BUILDING}]
    if purchase.buildings is None:
        yield "buildings", [{"buildings": n} for n in range(most_buildings(figures) + 1)]
    if purchase.shared is None:
        yield "shared", [{"shared": True}, {"shared": False}]
    if purchase.patents is None:
        sets = patent_sets(patents_that_matter(figures, purchase))
        yield "patents", [{"patents": tuple(card.id for card in each)} for each in sets]
    if purchase.token is None:
        yield "token", [{"token": value} for value in figures.token_values]


def _cards(figures: Figures, purchase: Purchase) -> list[Card]:
    if purchase.card is None:
        every = sorted(of_kind(figures, BUILDING, PATENT, cards.CHARACTER), key=lambda c: c.price)
        return list(
            {(c.price, c.kind == BUILDING, c.symbols, c.once.pay): c for c in every}.values()
        )
    return [] if purchase.card == CASH else [figures.cards[purchase.card]]


# One check asks for the same sums several times, and with the card unknown there are thousands.
@lru_cache(maxsize=32)
def _sums(conditions: Conditions[Figures], purchase: Purchase, *, suppose_optional: bool) -> Sums:
    figures = conditions.figures
    found: dict[int, list[Term]] = {}
    crowds = range(most_crowd(figures) + 1) if purchase.crowd is None else [purchase.crowd]
    if purchase.patents is None:
        patents = patents_that_matter(figures, purchase)
        sets = patent_sets(
            [p for p in patents if suppose_optional or p.power.kind not in OPTIONAL_POWERS]
        )
    else:
        sets = [tuple(figures.cards[name] for name in purchase.patents)]
    for each in sets:
        if purchase.card == CASH:
            every = (cash_terms(crowd, each) for crowd in crowds)
        else:
            every = (
                terms
                for card in _cards(figures, purchase)
                for terms in _prices(conditions, purchase, card, crowds, each)
            )
        for terms in every:
            found.setdefault(total(terms), terms)
    return found


def _prices(
    conditions: Conditions[Figures],
    purchase: Purchase,
    card: Card,
    crowds: Sequence[int],
    patents: Sequence[Card],
) -> Iterator[list[Term]]:
    powers = {patent.power.kind for patent in patents}
    lobbying = cards.NO_CROWD in powers
    by_commerce = cards.KEEP_TOKENS in powers and purchase.patents is None
    tried = set()
    for shares_symbol, new_site in _sites(conditions, purchase, card, patents):
        site_cost = total(new_site)
        for own_cost in _own_costs(
            conditions.figures, card, None if by_commerce else purchase.token
        ):
            for crowd in crowds[:1] if lobbying else crowds:
                # A pound less of crowd and a pound more of site give the same sum again.
                if (key := (shares_symbol, site_cost + own_cost + crowd)) not in tried:
                    tried.add(key)
                    yield price_terms(
                        conditions,
                        card,
                        crowd=crowd,
                        lobbying=lobbying,
                        shares_symbol=shares_symbol,
                        new_site=new_site,
                        own_cost=own_cost,
                    )


def _sites(
    conditions: Conditions[Figures], purchase: Purchase, card: Card, patents: Sequence[Card]
) -> Iterator[tuple[bool, Sequence[Term]]]:
    """Whether a symbol is shared, and what a new site costs."""
    figures = conditions.figures
    if card.kind != BUILDING:
        yield False, ()
        return
    if not purchase.replacing:
        every = range(most_buildings(figures) + 1)
        for count in every if purchase.buildings is None else [purchase.buildings]:
            yield False, new_site_terms(figures, count, patents)
    if purchase.replacing or not (purchase.new_site or purchase.buildings == 0):
        for shares_symbol in _sharing(conditions, purchase, card):
            yield shares_symbol, ()


def _sharing(conditions: Conditions[Figures], purchase: Purchase, card: Card) -> Sequence[bool]:
    if purchase.shared is not None:
        return [purchase.shared]
    old = conditions.figures.cards.get(purchase.replacing or SOME_BUILDING)
    if old and not symbols_are_assumed(conditions, card, old):
        return [card.shares_symbol_with(old)]
    return [False, True] if card.symbols or conditions.figures.guessed else [False]


def _own_costs(figures: Figures, card: Card, token: int | None) -> Sequence[int]:
    """The money that a character asks for its effect."""
    amount = dict(card.once.pay).get(MONEY, 0)
    if isinstance(amount, int):
        return [amount]
    if amount == WORKERS:
        return range(figures.workers, figures.most_workers + 1)
    return figures.token_values if token is None else [token]
