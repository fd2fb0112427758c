"""The rulebook's two sums.

to activate a card:   printed price + crowd + new site - discounts, beside the card's own cost
for cashing a worker: crowd + bonuses
"""

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import BUILDING, NO_CARD, Card
from tablelog.domain.spyrium.engine.player import Player


def cash_due(player: Player, crowd: i64) -> i64:
    return crowd + player.cash_bonus


def price_due(player: Player, card: Card, crowd: i64, replaced: i64) -> i64:
    """With lobbying the crowd is 0. `replaced` is the building that is built over, or NO_CARD."""
    due = card.price + crowd
    if replaced == NO_CARD:
        return due + new_site_due(player) if card.kind == BUILDING else due
    figures = player.figures
    if card.shares_symbol_with(figures.cards[replaced]):
        return due - min(figures.discount, due if figures.discount_off_crowd else card.price)
    return due


def new_site_due(player: Player) -> i64:
    return max(player.figures.site * player.buildings.total - player.site_discount, 0)
