"""Who goes on, and whether an open claim or fault can change that."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from tablelog.projections.standings.ranking import Earned, Key, Row, key_of, row_of, share_of

_EVERY_ORDER_UP_TO = 6  # players; 7 have 47,293 orders


class Side(StrEnum):
    IN = "in"
    TIED = "tied"  # across the cut
    OUT = "out"


class Stake(NamedTuple):
    """What one disputed table, or all of them together, can change."""

    source: str | None
    title: str
    players: list[str]  # who may end on another side of the cut
    exact: bool  # if not, these are all for whom it cannot be ruled out


def sides(keys: Sequence[Key], size: int) -> list[Side]:
    """For sorted keys."""
    return [_side(key, _edge(keys, size)) for key in keys]


# The keys of the last who is in and the first who is out; None if there is room for all.
_Edge = tuple[Key, Key] | None


def _edge(keys: Sequence[Key], size: int) -> _Edge:
    return (keys[size - 1], keys[size]) if len(keys) > size else None


def _side(key: Key, edge: _Edge) -> Side:
    if edge is None or key < edge[1]:
        return Side.IN
    return Side.TIED if key == edge[0] else Side.OUT


@cache
def _orders(size: int) -> list[tuple[tuple[int, int], ...]]:
    """Every finishing order, shared places too: for each player the place, and how many have it."""
    levels = (p for p in product(range(size), repeat=size) if len(set(p)) == max(p) + 1)
    return [tuple((1 + sum(o < n for o in p), p.count(n)) for n in p) for p in levels]


class Stakes:
    """`rows` are those who can go on, in order. `scales` has the points of each disputed table."""

    def __init__(
        self,
        rows: Sequence[Row],
        scheme: str,
        size: int,
        scales: Mapping[str, tuple[Fraction, ...]],
    ) -> None:
        self._rows, self._scheme, self._size, self._scales = rows, scheme, size, scales
        self._keys = [key_of(row, scheme) for row in rows]
        self._sides = sides(self._keys, size)
        self._seated: dict[str, list[int]] = {source: [] for source in scales}
        for number, row in enumerate(rows):
            for source in {game.source for game in row.games} & self._seated.keys():
                self._seated[source].append(number)

    def __iter__(self) -> Iterator[Stake]:
        alone: set[int] = set()
        for source, seated in self._seated.items():
            if seated:
                game = next(g for g in self._rows[seated[0]].games if g.source == source)
                exact = len(game.places) <= _EVERY_ORDER_UP_TO
                moved = self._of_every_order(game, seated) if exact else self._of_extremes({source})
                alone |= moved
                yield Stake(source, game.label, self._names(moved), exact)
        if len(self._seated) > 1 and (more := self._of_extremes(set(self._seated)) - alone):
            yield Stake(None, "all open tables together", self._names(more), False)

    def _names(self, numbers: set[int]) -> list[str]:
        return [self._rows[number].player for number in sorted(numbers)]

    def _key_with(self, number: int, sources: set[str], place: int, tied: int = 1) -> Key:
        def replaced(game: Earned) -> Earned:
            size = len(game.places)
            own = ((100, min(place, size), tied),)
            points, parts, _ = share_of(own, size, self._scales[game.source])
            return game._replace(points=points, places=parts)

        games = [replaced(g) if g.source in sources else g for g in self._rows[number].games]
        return key_of(row_of(games, self._scheme), self._scheme)

    def _of_every_order(self, game: Earned, seated: Sequence[int]) -> set[int]:
        # Only those near the cut can be at its edge afterwards.
        first = max(self._size - len(seated) - 1, 0)
        near = range(first, min(self._size + len(seated) + 1, len(self._keys)))
        others = [self._keys[n] for n in near if n not in seated]
        above = first - sum(n < first for n in seated)
        key_with = cache(lambda n, place, tied: self._key_with(n, {game.source}, place, tied))
        moved, edges = set(), set()
        for order in {order[: len(seated)] for order in _orders(len(game.places))}:
            keys = [key_with(n, *own) for n, own in zip(seated, order, strict=True)]
            edges.add(edge := _edge(sorted(others + keys), self._size - above))
            moved |= {
                n for n, key in zip(seated, keys, strict=True) if _side(key, edge) != self._sides[n]
            }
        for edge in filter(None, edges):
            now = self._keys[self._size - 1], self._keys[self._size]
            span = range(
                bisect_left(self._keys, min(*edge, *now)),
                bisect_right(self._keys, max(*edge, *now)),
            )
            moved |= {
                n for n in span if n not in seated and _side(self._keys[n], edge) != self._sides[n]
            }
        return moved

    def _of_extremes(self, sources: set[str]) -> set[int]:
        """As if each player could come first or last at each of these tables."""
        seated = {number for source in sources for number in self._seated[source]}
        best, worst = (
            [
                self._key_with(n, sources, place) if n in seated else key
                for n, key in enumerate(self._keys)
            ]
            for place in (1, 1_000)
        )
        bests, worsts, moved = sorted(best), sorted(worst), set()
        for number, side in enumerate(self._sides):
            surely_in = bisect_right(bests, worst[number]) <= self._size
            surely_out = bisect_left(worsts, best[number]) >= self._size
            if not ((side is Side.IN and surely_in) or (side is Side.OUT and surely_out)):
                moved.add(number)
        return moved
