"""The end scoring."""

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import (
    COUNTS_BUILDINGS,
    COUNTS_MONEY,
    COUNTS_RESIDENCE,
    COUNTS_SPYRIUM,
    COUNTS_TOKENS,
    COUNTS_WORKERS,
    NO_SYMBOL,
    Card,
    Ending,
)
from tablelog.domain.spyrium.engine.player import Player


def end_points(player: Player) -> i64:
    """What the player's buildings and patents would score if the game ended now."""
    cards, buildings, patents = player.figures.cards, player.buildings, player.patents
    points: i64 = 0
    for index in range(buildings.count):
        points += cards[buildings.cards[index]].points * buildings.copies[index]
    for index in range(patents.count):
        points += patent_points(player, cards[patents.cards[index]]) * patents.copies[index]
    return points


def patent_points(player: Player, patent: Card) -> i64:
    ending = patent.ending
    count = max(counted_by(player, ending), 0)
    return min(count // ending.per * ending.points, player.figures.most_patent_points)


def counted_by(player: Player, ending: Ending) -> i64:
    """How much the player has of what a patent counts."""
    if ending.counts == COUNTS_SPYRIUM:
        return player.spyrium
    if ending.counts == COUNTS_MONEY:
        return player.money
    if ending.counts == COUNTS_RESIDENCE:
        return player.residence_value()
    if ending.counts == COUNTS_WORKERS:
        return player.owned_workers
    if ending.counts == COUNTS_TOKENS:
        return player.tokens
    count: i64 = 0
    buildings = player.buildings
    for index in range(buildings.count):
        building = player.figures.cards[buildings.cards[index]]
        if ending.symbol == NO_SYMBOL or building.bears(ending.symbol):
            each = i64(1) if ending.counts == COUNTS_BUILDINGS else building.points
            count += each * buildings.copies[index]
    return count
