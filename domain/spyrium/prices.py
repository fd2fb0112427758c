"""What things cost and bring, as terms that add up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import (
    MONEY,
    POINTS,
    RESIDENCE,
    SPYRIUM,
    WORKERS,
    Card,
    Trade,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.state import Player, Table
from tablelog.domain.text.phrases import counted

# What it is for (a word below, or a patent's id), and the pounds, negative for a reduction.
Term = tuple[str, int]
PRICE, CROWD, SYMBOL, SITE, EFFECT = "price", "crowd", "shared symbol", "new site", "card's effect"
CASHING = "cashing a worker"


def resolve(amount: int | str, token: int, player: Player) -> int:
    if isinstance(amount, int):
        return amount
    return token if amount == cards.TOKEN else player.owned_workers


def total(terms: list[Term]) -> int:
    due = 0
    for _, amount in terms:
        due += amount
    return due


def cash_terms(player: Player, crowd: int) -> list[Term]:
    if not player.patents:
        return [(CROWD, crowd)]
    return [(CROWD, crowd), *((p.id, p.power.amount) for p in player.with_power(cards.CASH_BONUS))]


def price_terms(
    table: Table,
    player: Player,
    card: Card,
    crowd: int,
    replaced: str | None,
    lobbying: bool,
    own_cost: int,
    shared: bool | None = None,
    site: list[Term] | None = None,
) -> list[Term]:
    """`shared` overrides what the edition says of the two buildings' symbols, and `site` what
    the player's cards say of a new site."""
    figures = table.figures
    terms = [(PRICE, card.price)]
    if crowd:
        terms += [(CROWD, crowd), ("lobbying", -crowd)] if lobbying else [(CROWD, crowd)]
    if replaced:
        if card.symbols & figures.cards[replaced].symbols if shared is None else shared:
            off_both = table.conditions.options["discount"] == "price-and-crowd"
            reducible = card.price + (crowd if off_both and not lobbying else 0)
            terms.insert(len(terms) if off_both else 1, (SYMBOL, -min(figures.discount, reducible)))
    elif site is not None:
        terms += site
    elif card.kind == cards.BUILDING and player.buildings:
        terms += site_terms(figures, len(player.buildings), player.with_power(cards.SITE_DISCOUNT))
    if own_cost:
        terms.append((EFFECT, own_cost))
    return terms


def site_terms(figures: Figures, buildings: int, discounts: Iterable[Card]) -> list[Term]:
    cost = figures.site * buildings
    if not cost:
        return []
    terms = [(SITE, cost)]
    for patent in discounts:
        discount = min(patent.power.amount, cost)
        terms.append((patent.id, -discount))
        cost -= discount
    return terms


def use_terms(player: Player, building: Card, trade: Trade) -> tuple[Trade, list[Card]]:
    """A building's option as the player's patents change it, and those patents."""
    patents = []
    for patent in player.patents:
        if patent.power.symbol in building.symbols:
            patents.append(patent)
    if not patents:
        return trade, patents
    pay = dict(trade.pay)
    if any(patent.power.kind == cards.NO_WORKERS for patent in patents):
        pay.pop(WORKERS, None)
    each = sum(p.power.amount for p in patents if p.power.kind == cards.WORKER_POINTS)
    extra = each * resolve(pay.get(WORKERS, 0), 0, player)
    return Trade(tuple(pay.items()), trade.gain + ((POINTS, extra),) * bool(extra)), patents


class Amount(NamedTuple):
    """Turns into words only when it is printed."""

    resource: str
    amount: int | str

    def __str__(self) -> str:
        if isinstance(self.amount, str):
            unit = "£1" if self.resource == MONEY else str(Amount(self.resource, 1))
            if self.amount == WORKERS:
                return f"{unit} for each worker"
            return "£(token)" if self.resource == MONEY else f"(token) {self.resource}"
        if self.resource == MONEY:
            return f"£{self.amount}" if self.amount >= 0 else f"-£{-self.amount}"
        if self.resource == SPYRIUM:
            return f"{self.amount} spyrium"
        noun = "residence effect" if self.resource == RESIDENCE else self.resource[:-1]
        return counted(self.amount, noun)


class Arithmetic(NamedTuple):
    terms: list[Term]

    def __str__(self) -> str:
        (first, start), *others = self.terms
        parts = [f"the crowd gives {start}" if first == CROWD else f"{first} {start}"]
        for why, amount in others:
            article = "the " if why in (CROWD, SYMBOL, SITE, EFFECT) else ""
            sign = "less" if amount < 0 or why == SYMBOL else "plus"
            parts.append(f"{sign} {abs(amount)} for {article}{why}")
        total = sum(amount for _, amount in self.terms)
        return ", ".join([*parts, f"makes {total}"] if others else parts)
