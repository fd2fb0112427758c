"""The score track, the end scoring, and the edition values that they rest on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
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
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS

TRUSTED = "taken on trust"
_EVERYTHING = (MONEY, SPYRIUM, WORKERS, POINTS, RESIDENCE)


class Owner(Protocol):
    @property
    def buildings(self) -> tuple[str, ...]: ...

    @property
    def residence(self) -> int: ...


def patent_points(figures: Figures, player: Owner, patent: Card) -> int:
    return points_for_count(figures, patent, _patents_count(figures, player, patent))


def _patents_count(figures: Figures, player: Owner, patent: Card) -> int:
    counts = patent.ending.counts
    count: int
    if counts in ("buildings", "printed"):
        count = count_of_buildings(patent, map(figures.cards.__getitem__, player.buildings))
    elif counts == RESIDENCE:
        count = figures.residence[player.residence]
    else:
        count = getattr(player, "owned_workers" if counts == WORKERS else counts)
    return count


def count_of_buildings(patent: Card, owned: Iterable[Card]) -> int:
    """For a patent that counts buildings, or the points that are printed on them."""
    ending = patent.ending
    worth = [card.points for card in owned if not ending.symbol or ending.symbol in card.symbols]
    return len(worth) if ending.counts == "buildings" else sum(worth)


def least_count(figures: Figures, patent: Card) -> int:
    """Everyone has a residence, and the workers that they began with."""
    return {RESIDENCE: figures.residence[0], WORKERS: figures.workers}.get(patent.ending.counts, 0)


def points_for_count(figures: Figures, patent: Card, count: int) -> int:
    ending = patent.ending
    return max(min(count // ending.per * ending.points, figures.most_patent_points), 0)


def end_points(table: Table, player: Player) -> Iterator[tuple[str, int]]:
    for name in player.buildings:
        yield name, table.figures.cards[name].points
    for patent in player.patents:
        yield patent.id, patent_points(table.figures, player, patent)


def _end_known(player: Player) -> bool:
    counted = [patent.ending.counts for patent in player.patents]
    return player.unknown.parts.isdisjoint([OWNS, *counted])


def totals(table: Table, final: bool) -> list[int | None]:
    found: list[int | None] = []
    for player in table.players:
        if POINTS in player.unknown.parts or (final and not _end_known(player)):
            found.append(None)
        elif final:
            found.append(player.points + sum(points for _, points in end_points(table, player)))
        else:
            found.append(player.points)
    return found


def score_sheet(table: Table, final: bool) -> list[Effect]:
    names, sheet = table.conditions.players, []
    for number, seat, why, points in table.gains:
        if why == TRUSTED:
            sheet.append(Effect("trusted", names[seat], {"round": number, "total": points}))
        else:
            sheet.append(_scored(names[seat], number, why, points))
    for player in table.players:
        if final and _end_known(player):
            counts = {
                each.id: _patents_count(table.figures, player, each) for each in player.patents
            }
            for why, points in end_points(table, player):
                counted = {"counted": counts[why]} if why in counts else {}
                sheet.append(_scored(names[player.seat], None, why, points, **counted))
    return sheet


def _scored(player: str, number: int | None, why: str, points: int, **more: int) -> Effect:
    return Effect("scored", player, {"round": number, "for": why, "points": points, **more})


def rests_on(table: Table, seat: int | None, about: Collection[str] = (POINTS,)) -> set[str]:
    """Keys of the edition values behind these resources of one seat, or behind the whole game."""
    if seat is None:
        dealt = {table.figures.cards[card].key("copies") for _, card in table.dealt.cards}
        return dealt.union(*(rests_on(table, p.seat, _EVERYTHING) for p in table.players))
    player, cards = table.players[seat], table.figures.cards
    reliance = table.reliance[seat]
    keys, about = set(reliance.keys), set(about)
    if table.over and table.round == len(table.figures.decks):
        keys.update(cards[name].key("points") for name in player.buildings)
        keys.update(patent.key("end") for patent in player.patents)
        if POINTS in about:
            about.update(patent.ending.counts for patent in player.patents)
    if MONEY not in about:
        keys = {key for key in keys if not key.endswith(".price")}
    elif player.actions:
        keys |= {"start.money", "start.spyrium", "start.workers", "board.site", "board.discount"}
        keys |= reliance.discount_keys
    if table.figures.guessed:
        rests_on_track = reliance.had_residence_effect
    else:
        rests_on_track = not reliance.shaped_by_track.isdisjoint(about)
    if rests_on_track:
        keys.add("board.residence")
    return keys


def stock_rests_on(table: Table, seat: int, about: Collection[str]) -> tuple[str, ...]:
    """Where the prices are guesses, any of them may have upset any part of a stock."""
    return tuple(rests_on(table, seat, _EVERYTHING if table.figures.guessed else about))
