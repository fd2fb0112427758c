"""One player's part of the table."""

from __future__ import annotations

from collections.abc import Collection
from typing import Self, TypeVar

from tablelog.domain.spyrium.components.cards import MONEY, POINTS, WORKERS, Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.state.unknowns import (
    AVAILABLE,
    OWNS,
    USED,
    PlayerUnknowns,
    PossibleCards,
)

# What became of the first bonus, other than a choice of worker or money.
LAPSED, UNSTATED = "lapsed", "unstated"

_MOST_POSSIBLE_AMOUNTS = 200  # of money; with more, any amount is taken to be possible
_NOTHING_UNKNOWN = PlayerUnknowns()

V = TypeVar("V")


class Player:
    """Every attribute holds an immutable value, so a shallow copy is a whole one."""

    def __init__(self, seat: int, figures: Figures) -> None:
        self.seat = seat
        self.money = figures.money
        self.spyrium = figures.spyrium
        self.owned_workers = figures.workers
        self.points = 0
        self.residence = 0  # the space on the track, not its value
        self.bonus: str | None = None
        self.second_bonus = False
        self.tokens = 0
        self.buildings: tuple[str, ...] = ()
        self.patents: tuple[Card, ...] = ()
        self.actions = 0  # how many the player has taken in the game
        self.unknown = _NOTHING_UNKNOWN
        self.ready()

    def ready(self) -> None:
        """Reset what lasts for one round."""
        self.workers = self.owned_workers  # those available
        self.second_phase = self.passed = self.event_card_used = False
        self.used: tuple[str, ...] = ()  # buildings
        self.powers_used: tuple[str, ...] = ()
        if self.unknown is not _NOTHING_UNKNOWN:
            self.unknown = self.unknown.in_a_new_round()

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        return other

    def with_power(self, kind: str) -> list[Card]:
        return [patent for patent in self.patents if patent.power.kind == kind]

    def has_use_left(self, power: str) -> bool:
        """Whether a patent that the player surely owns can still be invoked in this round."""
        return self.powers_used.count(power) < sum(patent.uses for patent in self.with_power(power))

    def unused(self, building: str) -> int:
        return self.buildings.count(building) - self.used.count(building)

    def copies_used(self, building: str) -> int:
        """In this round, with those that may have been built over since."""
        return self.used.count(building) + self.unknown.used_earlier.count(building)

    def knows(self, resource: str) -> bool:
        """Of a cost or a gain, where WORKERS are the available ones."""
        return (AVAILABLE if resource == WORKERS else resource) not in self.unknown.parts

    def mark_known(self, *parts: str) -> None:
        if not self.unknown.parts.isdisjoint(parts):
            self.unknown = self.unknown._replace(parts=self.unknown.parts.difference(parts))

    def mark_unknown(self, *parts: str) -> None:
        """The limits that are known of these parts still hold. Compare `forget`."""
        if not self.unknown.parts.issuperset(parts):
            self.unknown = self.unknown._replace(parts=self.unknown.parts.union(parts))

    def forget(self, *parts: str) -> None:
        """These parts may have changed in any way that the rules allow."""
        self.mark_unknown(*parts)
        if MONEY in parts and self.unknown.money_off_by is not None:
            self.unknown = self.unknown._replace(money_off_by=None)
        if POINTS in parts:
            self.unknown = self.unknown._replace(round_points_open=True)
        if OWNS in parts:
            self._forget_cards()

    def _forget_cards(self) -> None:
        """Any building may have been built over, but nobody loses a site or a patent."""
        if self.unknown.cards_presumed:
            sites, self.patents = 0, ()
        else:
            sites = max(len(self.buildings), self.unknown.cards.least_sites)
        if self.used:
            self.mark_unknown(USED)
        self.unknown = self.unknown._replace(
            cards=PossibleCards(least_sites=sites),
            cards_presumed=False,
            used_earlier=self.unknown.used_earlier + self.used,
        )
        self.buildings = self.used = ()

    def change_money_by_one_of(self, amounts: Collection[int]) -> None:
        so_far = self.unknown.money_off_by if MONEY in self.unknown.parts else {0}
        self.forget(MONEY)
        if so_far and len(so_far) <= _MOST_POSSIBLE_AMOUNTS:
            off_by = frozenset(off + amount for off in so_far for amount in amounts)
            self.unknown = self.unknown._replace(money_off_by=off_by)


def without(items: tuple[V, ...], item: V) -> tuple[V, ...]:
    """With one copy of the item taken out, if there is one."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]
