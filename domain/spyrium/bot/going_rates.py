"""What things are worth to one player now, in points, by the edition's own figures."""

from __future__ import annotations

from functools import lru_cache
from statistics import median
from typing import NamedTuple

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.bot.estate import fixed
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
from tablelog.domain.spyrium.scoring import patent_points
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.trades import amount_of, with_patents


class _Shares(NamedTuple):
    """Shares of the deck's going rates, found by letting bots play each other."""

    pound: float
    spyrium: float
    labour: float
    mining: float  # of the profit of a building that makes spyrium
    burning: float  # and of one that needs it


_AMPLE = _Shares(pound=1.15, spyrium=0.5, labour=0.35, mining=1.0, burning=1.0)
_SCARCE = _Shares(pound=1.3, spyrium=0.6, labour=0.5, mining=2.0, burning=0.6)

_LAST_ROUND = 0.4  # what is left of a stock's worth when there is one round to spend it in
_IN_USE = 0.7  # how often a building gets used
_RIVAL = 0.6  # and how much less for each other one that wants the same
_POWER = 0.5  # a patent's power, each round
_PLENTY = 10  # a stock this large is worth half as much a piece


@lru_cache(maxsize=64)
def _going_rates(conditions: Conditions[Figures]) -> tuple[float, float]:
    """The points that this deck gives for a pound, and for a spyrium or one use of a worker."""
    figures = conditions.figures
    bought = [card.points / card.price for card in figures.cards.values() if card.price]
    made = [
        fixed(trade.gain, POINTS) / spent
        for card in figures.cards.values()
        for trade in (card.once, *card.options)
        if (spent := fixed(trade.pay, SPYRIUM) + fixed(trade.pay, WORKERS))
    ]
    return median([n for n in bought if n] or [1]), median([n for n in made if n] or [1])


@lru_cache(maxsize=64)
def _makes_spyrium(conditions: Conditions[Figures]) -> dict[str, bool]:
    """For each building with a use: whether it makes spyrium."""
    figures = conditions.figures
    return {
        card.id: any(fixed(trade.gain, SPYRIUM) for trade in card.options)
        for card in figures.cards.values()
        if card.options
    }


@lru_cache(maxsize=64)
def _shares(conditions: Conditions[Figures]) -> _Shares:
    """If mines print points, players buy them anyway and spyrium is ample; else it is scarce."""
    figures = conditions.figures
    mines = [figures.cards[name] for name, makes in _makes_spyrium(conditions).items() if makes]
    return _AMPLE if any(mine.points for mine in mines) else _SCARCE


class Worth:
    def __init__(self, table: Table, player: Player) -> None:
        self.table, self.player = table, player
        figures = table.figures
        self.rounds = len(figures.decks) - table.round  # after this one
        pound, unit = _going_rates(table.conditions)
        shares = self._shares = _shares(table.conditions)
        fading = 1.0 if self.rounds else _LAST_ROUND
        self.pound = pound * shares.pound * fading * _diminishing(player.money)
        self.worker_use = unit * shares.labour
        self.power = unit * _POWER
        spyrium = unit * shares.spyrium * fading * _diminishing(player.spyrium * 2)
        self.costs = {MONEY: self.pound, SPYRIUM: spyrium, POINTS: 1.0, WORKERS: 0.0}
        has_room = player.owned_workers < figures.most_workers
        self.gains = {
            **self.costs,
            WORKERS: self.worker_use * (self.rounds + 0.5) if has_room else 0.0,
            RESIDENCE: max(self.advancing(), figures.residence[player.residence]),
        }
        self._buildings: dict[str, float] = {}

    def advancing(self) -> float:
        """More income in each round to come, and more points from later residence effects."""
        track, space = self.table.figures.residence, self.player.residence
        rise = track[min(space + 1, len(track) - 1)] - track[space]
        return rise * self.rounds * (self.pound + 0.3)

    def trade(self, trade: Trade, token: int = 0) -> float:
        player, worth = self.player, 0.0
        for resource, amount in trade.gain:
            worth += self.gains[resource] * amount_of(amount, token, player)
        for resource, amount in trade.pay:
            worth -= self.costs[resource] * amount_of(amount, token, player)
        return worth

    def uses(self, building: Card) -> list[Trade]:
        return [with_patents(self.player, building, trade) for trade in building.options]

    def card(self, card: Card, token: int) -> float:
        """What activating it brings, before its price."""
        if card.kind == cards.PATENT:
            most = self.table.figures.most_patent_points
            now = patent_points(self.table.figures, self.player, card)
            return min(now + self.rounds / 2, most) + self.power * self.rounds
        once = self.trade(card.once, token)
        return once + self.building(card) if card.kind == cards.BUILDING else once

    def building(self, card: Card, owned: bool = False) -> float:
        """Its printed points, and the profit of using it for the rest of the game."""
        if not card.options:
            return card.points
        if card.id not in self._buildings:
            profit = max(
                [self.trade(t) - self.worker_use * fixed(t.pay, WORKERS) for t in self.uses(card)]
            )
            makes_spyrium = _makes_spyrium(self.table.conditions)
            rivals = [makes_spyrium.get(name) for name in self.player.buildings].count(
                makes_spyrium[card.id]
            )
            if makes_spyrium[card.id]:
                profit *= self._shares.mining
            elif fixed(card.options[0].pay, SPYRIUM):
                profit *= self._shares.burning
            self._buildings[card.id] = max(profit, 0) * _IN_USE * _RIVAL**rivals
        each_round = self._buildings[card.id] / (_RIVAL if owned else 1)
        return card.points + each_round * (self.rounds if owned else self.rounds + 0.5)


def _diminishing(stock: int) -> float:
    return 1 / (1 + (max(stock, 0) / _PLENTY) ** 2 / 2)
