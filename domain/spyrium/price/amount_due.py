"""The rulebook's two sums, as terms that add up.

to activate a card:   printed price + crowd + new site + the card's own cost - discounts
for cashing a worker: crowd + bonuses
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import LOBBYING
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import BUILDING, Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table

# What it is for (a word below, or a patent's id), and the pounds, negative for a discount.
Term = tuple[str, int]
PRINTED_PRICE, CROWD, SITE, OWN_COST = "price", "crowd", "new site", "card's effect"
SHARED_SYMBOL = "shared symbol"


def price_terms(
    conditions: Conditions[Figures],
    card: Card,
    *,
    crowd: int,
    lobbying: bool,
    shares_symbol: bool,
    new_site: Sequence[Term],
    own_cost: int,
) -> list[Term]:
    """`shares_symbol` is about the building that is built over, if one is."""
    discount = conditions.figures.discount
    off_crowd_too = shares_symbol and conditions.options["discount"] == "price-and-crowd"

    terms = [(PRINTED_PRICE, card.price)]
    if shares_symbol and not off_crowd_too:
        terms.append((SHARED_SYMBOL, -min(discount, card.price)))
    if crowd:
        terms.append((CROWD, crowd))
        if lobbying:
            terms.append((LOBBYING, -crowd))
    if off_crowd_too:
        terms.append((SHARED_SYMBOL, -min(discount, total(terms))))
    terms += new_site
    if own_cost:
        terms.append((OWN_COST, own_cost))
    return terms


def new_site_terms(figures: Figures, buildings: int, patents: Iterable[Card]) -> list[Term]:
    """So much for each building that the player has, less a patent's discount, not below 0."""
    cost = figures.site * buildings
    if not cost:
        return []
    terms = [(SITE, cost)]
    for patent in patents:
        if patent.power.kind == cards.SITE_DISCOUNT:
            discount = min(patent.power.amount, cost)
            terms.append((patent.id, -discount))
            cost -= discount
    return terms


def cash_terms(crowd: int, patents: Iterable[Card]) -> list[Term]:
    terms = [(CROWD, crowd)]
    for patent in patents:
        if patent.power.kind == cards.CASH_BONUS:
            terms.append((patent.id, patent.power.amount))
    return terms


def total(terms: Iterable[Term]) -> int:
    return sum(amount for _, amount in terms)


def known_price_terms(
    table: Table,
    player: Player,
    card: Card,
    crowd: int,
    replaced: str | None,
    lobbying: bool,
    own_cost: int = 0,
) -> list[Term]:
    """For a player whose buildings and patents are known."""
    shares_symbol = False
    new_site: Sequence[Term] = ()
    if replaced:
        shares_symbol = card.shares_symbol_with(table.figures.cards[replaced])
    elif card.kind == BUILDING and player.buildings:
        new_site = new_site_terms(table.figures, len(player.buildings), player.patents)
    return price_terms(
        table.conditions,
        card,
        crowd=crowd,
        lobbying=lobbying,
        shares_symbol=shares_symbol,
        new_site=new_site,
        own_cost=own_cost,
    )
