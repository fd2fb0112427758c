"""A table on which all that is unknown favours one seat, to find the moves that it may have."""

from __future__ import annotations

from tablelog.domain.spyrium.actions import UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS, USED

_PLENTY = 999


def at_best(table: Table, seat: int) -> Table:
    """Its moves are too many, and `check` must sift them."""
    table, figures = table.copy(), table.figures
    player = table.players[seat]
    player.money = player.spyrium = player.workers = player.points = _PLENTY
    if OWNS in player.unknown.parts:
        every = figures.cards.values()
        player.buildings = tuple(card.id for card in every if card.kind == cards.BUILDING)
        player.patents = tuple(card for card in every if card.kind == cards.PATENT)
    if player.unknown.parts & {OWNS, USED}:
        player.buildings, player.used = player.buildings * 2, player.buildings
    player.mark_known(*player.unknown.parts)
    for gap, owner in table.unknown.workers:
        table.gaps[gap] += (owner,)

    def fullest(laid: Laid | None) -> Laid | None:
        if laid is None or laid == UNKNOWN_CARD:
            return None
        return Laid(laid.card, figures.token_values) if UNKNOWN_TOKEN in laid.tokens else laid

    table.market = [fullest(laid) for laid in table.market]
    table.current = fullest(table.current)
    return table
