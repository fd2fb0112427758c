"""The score track, the end scoring, and the edition values that they rest on."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Protocol

from tablelog.domain.rules.effects import Effect
from tablelog.domain.spyrium.components.cards import (
    MONEY,
    POINTS,
    RESIDENCE,
    SPYRIUM,
    WORKERS,
    Card,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.state import OWNS, Player, Table

TRUSTED = "taken on trust"
_EVERYTHING = (MONEY, SPYRIUM, WORKERS, POINTS, RESIDENCE)


class Owner(Protocol):
    @property
    def buildings(self) -> tuple[str, ...]: ...

    @property
    def residence(self) -> int: ...


def patent_points(figures: Figures, player: Owner, patent: Card) -> int:
    ending = patent.ending
    count: int
    if ending.counts in ("buildings", "printed"):
        owned = map(figures.cards.__getitem__, player.buildings)
        worth = [
            card.points for card in owned if not ending.symbol or ending.symbol in card.symbols
        ]
        count = len(worth) if ending.counts == "buildings" else sum(worth)
    elif ending.counts == RESIDENCE:
        count = figures.residence[player.residence]
    else:
        count = getattr(player, "owned_workers" if ending.counts == WORKERS else ending.counts)
    return max(min(count // ending.per * ending.points, figures.most_patent_points), 0)


def end_points(table: Table, player: Player) -> Iterator[tuple[str, int]]:
    for name in player.buildings:
        yield name, table.figures.cards[name].points
    for patent in player.patents:
        yield patent.id, patent_points(table.figures, player, patent)


def _end_known(player: Player) -> bool:
    return not player.unknown & {OWNS, *(patent.ending.counts for patent in player.patents)}


def totals(table: Table, final: bool) -> list[int | None]:
    return [
        None
        if POINTS in player.unknown or (final and not _end_known(player))
        else player.points + (sum([n for _, n in end_points(table, player)]) if final else 0)
        for player in table.players
    ]


def score_sheet(table: Table, final: bool) -> list[Effect]:
    names = table.conditions.players
    sheet = [
        Effect("trusted", names[gain.seat], {"round": gain.round, "total": gain.points})
        if gain.why == TRUSTED
        else Effect(
            "scored",
            names[gain.seat],
            {"round": gain.round, "for": gain.why, "points": gain.points},
        )
        for gain in table.gains
    ]
    for player in filter(_end_known, table.players if final else ()):
        sheet += [
            Effect("scored", names[player.seat], {"round": None, "for": why, "points": points})
            for why, points in end_points(table, player)
        ]
    return sheet


def rests_on(table: Table, seat: int | None, about: Collection[str] = (POINTS,)) -> set[str]:
    """Keys of the edition values behind these resources of one seat, or behind the whole game."""
    if seat is None:
        dealt = {table.figures.cards[card].key("copies") for _, card in table.past_cards}
        return dealt.union(*(rests_on(table, p.seat, _EVERYTHING) for p in table.players))
    player, cards = table.players[seat], table.figures.cards
    keys, about = set(player.relied_on), set(about)
    if table.over and table.round == len(table.figures.decks):
        keys.update(cards[name].key("points") for name in player.buildings)
        keys.update(patent.key("end") for patent in player.patents)
        about.update(patent.ending.counts for patent in player.patents if POINTS in about)
    if MONEY not in about:
        keys = {key for key in keys if not key.endswith(".price")}
    elif player.actions:
        keys |= {"start.money", "start.spyrium", "start.workers", "board.site", "board.discount"}
        keys |= player.discounted_by
    if player.moved_house if table.figures.guessed else player.track_shaped & about:
        keys.add("board.residence")
    return keys


def stock_rests_on(table: Table, seat: int, about: Collection[str]) -> tuple[str, ...]:
    """Where the prices are guesses, any of them may have upset any part of a stock."""
    return tuple(rests_on(table, seat, _EVERYTHING if table.figures.guessed else about))
