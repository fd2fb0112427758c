"""A table on which all that is unknown favours one seat, to find the moves that it may have."""

from __future__ import annotations

from tablelog.domain.spyrium.actions import UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.state import OWNS, USED, Table

_PLENTY = 999


def at_best(table: Table, seat: int) -> Table:
    """Its moves are too many, and `check` must sift them."""
    table, figures = table.copy(), table.figures
    player = table.players[seat]
    player.money = player.spyrium = player.workers = player.points = _PLENTY
    if OWNS in player.unknown:
        every = figures.cards.values()
        player.buildings = tuple(card.id for card in every if card.kind == cards.BUILDING)
        player.patents = tuple(card for card in every if card.kind == cards.PATENT)
    if player.unknown & {OWNS, USED}:
        player.buildings, player.used = player.buildings * 2, player.buildings
    player.unknown = frozenset()
    for gap, owner in table.unsure:
        table.gaps[gap] += (owner,)

    def fullest(laid: Laid | None) -> Laid | None:
        vague = laid and UNKNOWN_TOKEN in laid.tokens
        return laid._replace(tokens=figures.token_values) if laid and vague else laid

    table.market = [None if laid == UNKNOWN_CARD else fullest(laid) for laid in table.market]
    table.current = None if table.current == UNKNOWN_CARD else fullest(table.current)
    return table
