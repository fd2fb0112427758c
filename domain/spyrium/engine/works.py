"""What a set of buildings can make in a round. Each set is worked out when it is first met."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tablelog.domain.spyrium.engine.cards import BUILDING, NO_WORKERS, WORKER_POINTS, Card
from tablelog.domain.spyrium.engine.figures import Figures
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.shifts import (
    IDLE,
    points_of,
    shift_of,
    spyrium_of,
    with_uses,
    workers_of,
)

MOST_SHORTFALL: Final[i64] = 8
_MOST_SETS: Final[i64] = 30_000
_NO_RANK: Final[i64] = -1

# Rough rates in points. The fitted weights say how much the profit at each rate matters.
_LABOUR: Final = 1.5
_DEAR_LABOUR: Final = 3.0
_CHEAP_SPYRIUM: Final = 0.6
_FAIR_SPYRIUM: Final = 1.5
_DEAR_SPYRIUM: Final = 2.4


@final
@mypyc_attr(acyclic=True)
class Outlook:
    """The profit of a round's best shift at several rates, for an owner of so many workers."""

    def __init__(self) -> None:
        self.if_spyrium_is_cheap = 0.0
        self.if_spyrium_is_fair = 0.0
        self.if_spyrium_is_dear = 0.0
        self.if_labour_is_free = 0.0
        self.if_labour_is_dear = 0.0
        self.on_its_own = 0.0  # with no spyrium from elsewhere
        self.with_two_more = 0.0
        self.shortfall: i64 = 0  # the spyrium that the best shift lacks while spyrium is cheap

    def consider(self, shift: i64) -> None:
        cheap, spyrium = _profit(shift, _CHEAP_SPYRIUM, _LABOUR), spyrium_of(shift)
        if cheap > self.if_spyrium_is_cheap:
            self.if_spyrium_is_cheap = cheap
            self.shortfall = min(max(-spyrium, i64(0)), MOST_SHORTFALL)
        fair, dear = _profit(shift, _FAIR_SPYRIUM, _LABOUR), _profit(shift, _DEAR_SPYRIUM, _LABOUR)
        self.if_spyrium_is_fair = max(self.if_spyrium_is_fair, fair)
        self.if_spyrium_is_dear = max(self.if_spyrium_is_dear, dear)
        free, dear = _profit(shift, _FAIR_SPYRIUM, 0.0), _profit(shift, _FAIR_SPYRIUM, _DEAR_LABOUR)
        self.if_labour_is_free = max(self.if_labour_is_free, free)
        self.if_labour_is_dear = max(self.if_labour_is_dear, dear)
        if spyrium >= 0:
            self.on_its_own = max(self.on_its_own, cheap)
        if spyrium >= -2:
            self.with_two_more = max(self.with_two_more, cheap)


@final
class Works:
    """Buildings with a use or a symbol, and the patents that change uses.

    It is a chain: its card of the highest rank, and the works of all the others.
    """

    def __init__(self, catalogue: Catalogue, rest: Works | None, card: Card | None) -> None:
        catalogue.count += 1
        self._catalogue = catalogue
        self._plus: list[Works | None] = [None] * catalogue.kinds
        self._outlooks: list[Outlook | None] = [None] * (catalogue.figures.most_workers + 1)
        self.rest = rest
        self.card = card
        self.symbols: i64 = 0
        self.best_use = 0.0  # the profit of one
        if rest is None or card is None:
            self._rank: i64 = _NO_RANK
            self._owner: Player = Player(0, catalogue.figures)  # of its patents
            self.shifts: vec[i64] = vec[i64]([IDLE])  # those with the fewest workers first
            return
        self._rank = catalogue.ranks[card.number]
        self._owner = rest._owner
        self.shifts = rest.shifts
        if card.kind == BUILDING:
            self._add_building(rest, card)
        else:
            self._owner = Player(0, catalogue.figures)
            self._owner.copy_from(rest._owner)
            self._owner.add_patent(card)

    def plus(self, card: Card) -> Works:
        rank = self._catalogue.ranks[card.number]
        if rank == _NO_RANK:
            return self
        found = self._plus[rank]
        if found is None:
            rest, own = self.rest, self.card
            if rest is None or own is None or rank >= self._rank:
                found = Works(self._catalogue, self, card)
            else:
                found = rest.plus(card).plus(own)
            self._plus[rank] = found
        return found

    def minus(self, card: Card) -> Works:
        """The same works, if they lack it."""
        rest, own = self.rest, self.card
        if rest is None or own is None:
            return self
        if own is card:
            return rest
        return rest.minus(card).plus(own)

    def outlook(self, owned_workers: i64) -> Outlook:
        found = self._outlooks[owned_workers]
        if found is None:
            found = Outlook()
            for shift in self.shifts:
                if workers_of(shift) < owned_workers:  # One is left for the market.
                    found.consider(shift)
            self._outlooks[owned_workers] = found
        return found

    def count_bearing(self, symbol: i64, by_points: bool) -> i64:
        rest, card = self.rest, self.card
        if rest is None or card is None:
            return 0
        count = rest.count_bearing(symbol, by_points)
        if card.bears(symbol):
            count += card.points if by_points else i64(1)
        return count

    def _add_building(self, rest: Works, card: Card) -> None:
        self.symbols = rest.symbols
        for symbol in card.symbols:
            if rest.count_bearing(symbol, False) == 0:
                self.symbols += 1
        uses = vec[i64]([shift_of(self._owner, card, option) for option in card.options])
        self.shifts = with_uses(rest.shifts, uses, self._catalogue.figures.most_workers)
        self.best_use = rest.best_use
        for use in uses:
            self.best_use = max(self.best_use, _profit(use, _FAIR_SPYRIUM, _LABOUR))


@final
class Catalogue:
    """The works that have been met under these figures. Any number of bots may share it."""

    def __init__(self, figures: Figures) -> None:
        self.figures = figures
        self.count: i64 = 0
        self.kinds: i64 = 0
        # By card. Patents rank lowest, so a building's uses are worked out after them.
        self.ranks = vec[i64]([_NO_RANK] * len(figures.cards))
        for card in figures.cards:
            if card.power in (NO_WORKERS, WORKER_POINTS):
                self._rank(card)
        for card in figures.cards:
            if card.kind == BUILDING and (len(card.options) > 0 or len(card.symbols) > 0):
                self._rank(card)
        self._empty: Works | None = None

    def empty(self) -> Works:
        empty = self._empty
        if empty is None or self.count > _MOST_SETS:
            self.count = 0
            empty = Works(self, None, None)
            self._empty = empty
        return empty

    def _rank(self, card: Card) -> None:
        self.ranks[card.number] = self.kinds
        self.kinds += 1


def _profit(shift: i64, spyrium: float, labour: float) -> float:
    points = float(points_of(shift))
    return points + spyrium * float(spyrium_of(shift)) - labour * float(workers_of(shift))
