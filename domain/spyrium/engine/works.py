"""What a set of buildings can make in a round. Each set is worked out when it is first met."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import (
    BUILDING,
    NO_WORKERS,
    WORKER_POINTS,
    Amounts,
    Card,
    Trade,
)
from tablelog.domain.spyrium.engine.figures import Figures
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.trades import points_per_worker, workers_due

_MOST_SETS: Final = 20_000
_MOST_SHIFTS: Final = 60

# Rough rates in points. The fitted weights say how much the sums at each rate matter.
_POUND: Final = 0.5
_LABOUR: Final = 1.5
_DEAR_LABOUR: Final = 3.0
_CHEAP_SPYRIUM: Final = 0.6
_FAIR_SPYRIUM: Final = 1.5
_DEAR_SPYRIUM: Final = 2.4
_WORKER_OR_RESIDENCE: Final = 3.0


@final
class Shift:
    """One way to use some buildings in a round."""

    def __init__(self, workers: i64, spyrium: i64, points: float) -> None:
        self.workers = workers
        self.spyrium = spyrium  # mined less burnt
        self.points = points

    def profit(self, spyrium: float, labour: float) -> float:
        return self.points + spyrium * float(self.spyrium) - labour * float(self.workers)


@final
class Outlook:
    """The profit of a round's best shift at several rates, for an owner of so many workers."""

    def __init__(self, shifts: vec[Shift], owned_workers: i64) -> None:
        self.if_spyrium_is_cheap = 0.0
        self.if_spyrium_is_fair = 0.0
        self.if_spyrium_is_dear = 0.0
        self.if_labour_is_free = 0.0
        self.if_labour_is_dear = 0.0
        self.on_its_own = 0.0  # with no spyrium from elsewhere
        self.with_two_more = 0.0
        self.shortfall: i64 = 0  # the spyrium that the best shift lacks while spyrium is cheap
        for shift in shifts:
            # One worker is left for the market.
            if shift.workers < owned_workers:
                self._consider(shift)

    def _consider(self, shift: Shift) -> None:
        cheap = shift.profit(_CHEAP_SPYRIUM, _LABOUR)
        if cheap > self.if_spyrium_is_cheap:
            self.if_spyrium_is_cheap = cheap
            self.shortfall = max(-shift.spyrium, 0)
        self.if_spyrium_is_fair = max(self.if_spyrium_is_fair, shift.profit(_FAIR_SPYRIUM, _LABOUR))
        self.if_spyrium_is_dear = max(self.if_spyrium_is_dear, shift.profit(_DEAR_SPYRIUM, _LABOUR))
        self.if_labour_is_free = max(self.if_labour_is_free, shift.profit(_FAIR_SPYRIUM, 0.0))
        self.if_labour_is_dear = max(
            self.if_labour_is_dear, shift.profit(_FAIR_SPYRIUM, _DEAR_LABOUR)
        )
        if shift.spyrium >= 0:
            self.on_its_own = max(self.on_its_own, cheap)
        if shift.spyrium >= -2:
            self.with_two_more = max(self.with_two_more, cheap)


@final
class Works:
    """Buildings with a use or a symbol, and the patents that change uses. It never changes."""

    def __init__(self, catalogue: Catalogue, members: list[int]) -> None:
        figures = catalogue.figures
        self._catalogue = catalogue
        self._members = members  # the cards' numbers, in order
        self._plus: list[Works | None] = [None] * len(figures.cards)
        self._minus: list[Works | None] = [None] * len(figures.cards)
        self._outlooks: list[Outlook | None] = [None] * (figures.most_workers + 1)

        owner = Player(0, figures)
        buildings: list[Card] = []
        for number in members:
            card = figures.cards[number]
            if card.kind == BUILDING:
                buildings.append(card)
            else:
                owner.add_patent(card)
        self.buildings = vec[Card](buildings)
        self.symbols: i64 = len({symbol for card in buildings for symbol in card.symbols})
        self.best_use = 0.0  # the profit of one
        shifts = [Shift(0, 0, 0.0)]
        for card in buildings:
            uses = [shift_of(owner, card, option) for option in card.options]
            shifts = _combined(shifts, uses, figures.most_workers)
            for use in uses:
                self.best_use = max(self.best_use, use.profit(_FAIR_SPYRIUM, _LABOUR))
        self.shifts = vec[Shift](shifts)  # those with the fewest workers first

    def plus(self, card: Card) -> Works:
        found = self._plus[card.number]
        if found is None:
            found = self
            if _belongs(card):
                found = self._catalogue.works_of(sorted([*self._members, card.number]))
            self._plus[card.number] = found
        return found

    def minus(self, card: Card) -> Works:
        """The same works, if they lack it."""
        found = self._minus[card.number]
        if found is None:
            members = list(self._members)
            if card.number in members:
                members.remove(card.number)
            found = self._catalogue.works_of(members)
            self._minus[card.number] = found
        return found

    def outlook(self, owned_workers: i64) -> Outlook:
        found = self._outlooks[owned_workers]
        if found is None:
            found = Outlook(self.shifts, owned_workers)
            self._outlooks[owned_workers] = found
        return found


@final
class Catalogue:
    """The works that have been met under these figures. Any number of bots may share it."""

    def __init__(self, figures: Figures) -> None:
        self.figures = figures
        self._known: dict[tuple[int, ...], Works] = {}
        self._empty: Works | None = None

    def empty(self) -> Works:
        found = self._empty
        if found is None:
            found = self.works_of([])
            self._empty = found
        return found

    def works_of(self, members: list[int]) -> Works:
        key = tuple(members)
        found = self._known.get(key)
        if found is None:
            if len(self._known) >= _MOST_SETS:
                self._known = {}
                self._empty = None
            found = Works(self, members)
            self._known[key] = found
        return found


def shift_of(owner: Player, building: Card, option: Trade) -> Shift:
    workers = workers_due(owner, building, option)
    spyrium = owner.amount_of(option.gain.spyrium, 0) - owner.amount_of(option.pay.spyrium, 0)
    points = _in_points(owner, option.gain) - _in_points(owner, option.pay)
    points += _WORKER_OR_RESIDENCE * float(max(option.gain.workers, 0) + option.gain.residence)
    return Shift(workers, spyrium, points + float(workers * points_per_worker(owner, building)))


def rough_profit(owner: Player, building: Card) -> float:
    """Of its best use."""
    best = 0.0
    for option in building.options:
        best = max(best, shift_of(owner, building, option).profit(_FAIR_SPYRIUM, _LABOUR))
    return best


def _in_points(owner: Player, amounts: Amounts) -> float:
    money = owner.amount_of(amounts.money, 0)
    return float(owner.amount_of(amounts.points, 0)) + _POUND * float(money)


def _belongs(card: Card) -> bool:
    if card.kind == BUILDING:
        return len(card.options) > 0 or len(card.symbols) > 0
    return card.power in (NO_WORKERS, WORKER_POINTS)


def _combined(shifts: list[Shift], uses: list[Shift], most_workers: i64) -> list[Shift]:
    """Each shift with one of the uses or with none, less those that another beats in all ways."""
    found = list(shifts)
    for shift in shifts:
        for use in uses:
            workers = shift.workers + use.workers
            if workers <= most_workers:
                found.append(Shift(workers, shift.spyrium + use.spyrium, shift.points + use.points))
    found.sort(key=_order)
    kept: list[Shift] = []
    for shift in found:
        if len(kept) < _MOST_SHIFTS and not _is_beaten(shift, kept):
            kept.append(shift)
    return kept


def _order(shift: Shift) -> tuple[int, int, float]:
    return shift.workers, -shift.spyrium, -shift.points


def _is_beaten(shift: Shift, with_no_more_workers: list[Shift]) -> bool:
    for other in with_no_more_workers:
        if other.spyrium >= shift.spyrium and other.points >= shift.points:
            return True
    return False
