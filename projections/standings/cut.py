"""Who goes on, and whether an open claim or fault can change that."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.projections.standings.names import source_id
from tablelog.projections.standings.ranking import Earned, Key, Row, Scale, key_of, row_of, share_of

_EVERY_ORDER_UP_TO = 6  # players; 7 have 47,293 orders
_LAST_PLACE = 1_000  # at a table of any size


class Side(StrEnum):
    IN = "in"
    TIED = "tied"  # across the cut
    OUT = "out"


class Stake(NamedTuple):
    """What one disputed table, or all of them together, can change."""

    source: str | None  # None for all of them together
    title: str
    players: list[str]  # who may end on another side of the cut
    exact: bool  # if not, these are all for whom it cannot be ruled out

    def as_json(self) -> Json:
        return {**self._asdict(), "source": self.source and source_id(self.source)}


class Qualification(NamedTuple):
    size: int  # how many go on; 0 if there is no cut
    sides: dict[str, Side]  # by player, from the top
    stakes: list[Stake]

    @property
    def last_above_the_line(self) -> str | None:
        """The line is drawn below this player: after all who are in, or tied for it."""
        for player, side in reversed(self.sides.items()):
            if side is not Side.OUT:
                return player
        return None

    @property
    def tied(self) -> list[str]:
        return [player for player, side in self.sides.items() if side is Side.TIED]

    @property
    def places_of_the_tied(self) -> int:
        return self.size - sum(side is Side.IN for side in self.sides.values())


def qualification(
    rows: Sequence[Row], scheme: str, size: int, disputed: Mapping[str, Scale]
) -> Qualification:
    """`rows` are those who can go on, in order. `disputed` has each such game, by its source."""
    cut = _DisputedCut(rows, scheme, size, disputed)
    sides = {row.player: side for row, side in zip(rows, cut.sides, strict=True)}
    return Qualification(size, sides, list(cut.stakes()))


# The keys of the last who is in and the first who is out; None if there is room for all.
_Edge = tuple[Key, Key] | None


def _edge(sorted_keys: Sequence[Key], size: int) -> _Edge:
    if len(sorted_keys) <= size:
        return None
    return sorted_keys[size - 1], sorted_keys[size]


def _side(key: Key, edge: _Edge) -> Side:
    if edge is None:
        return Side.IN
    last_in, first_out = edge
    if key < first_out:
        return Side.IN
    return Side.TIED if key == last_in else Side.OUT


@cache
def _finishing_orders(size: int) -> list[tuple[tuple[int, int], ...]]:
    """Shared places too. An order gives each player a place, and how many share it."""
    orders = []
    for levels in product(range(size), repeat=size):
        if len(set(levels)) == max(levels) + 1:  # with no level skipped, each order comes once
            places = [1 + sum(other < level for other in levels) for level in levels]
            orders.append(tuple((place, places.count(place)) for place in places))
    return orders


class _DisputedCut:
    """Tries other results of the disputed games. A player is known by their index in `rows`."""

    def __init__(
        self, rows: Sequence[Row], scheme: str, size: int, disputed: Mapping[str, Scale]
    ) -> None:
        self._rows, self._scheme, self._size, self._scales = rows, scheme, size, disputed
        self._keys = [key_of(row, scheme) for row in rows]
        self._edge = _edge(self._keys, size)
        self.sides = [_side(key, self._edge) for key in self._keys]
        self._seated: dict[str, list[int]] = {source: [] for source in disputed}
        for index, row in enumerate(rows):
            for source in {game.source for game in row.games} & self._seated.keys():
                self._seated[source].append(index)

    def stakes(self) -> Iterator[Stake]:
        by_one_game: set[int] = set()
        for source, seated in self._seated.items():
            if not seated:
                continue
            game = next(game for game in self._rows[seated[0]].games if game.source == source)
            exact = len(game.places) <= _EVERY_ORDER_UP_TO
            if exact:
                affected = self._affected_by_any_order(game, seated)
            else:
                affected = self._affected_by_extremes({source})
            by_one_game |= affected
            yield Stake(source, game.label, self._names(affected), exact)
        if len(self._seated) > 1:
            others = self._affected_by_extremes(set(self._seated)) - by_one_game
            if others:
                yield Stake(None, Message("all open tables together"), self._names(others), False)

    def _names(self, indexes: set[int]) -> list[str]:
        return [self._rows[index].player for index in sorted(indexes)]

    def _key_with(self, index: int, sources: set[str], place: int, tied: int = 1) -> Key:
        """A player's key if they had taken this place in each of these games."""
        games = []
        for game in self._rows[index].games:
            if game.source in sources:
                size = len(game.places)
                outcome = 100, min(place, size), tied
                points, parts, _ = share_of((outcome,), size, self._scales[game.source])
                games.append(game._replace(points=points, places=parts))
            else:
                games.append(game)
        return key_of(row_of(games, self._scheme), self._scheme)

    def _affected_by_any_order(self, game: Earned, seated: Sequence[int]) -> set[int]:
        # Only those near the cut can be at its edge afterwards.
        first = max(self._size - len(seated) - 1, 0)
        near = range(first, min(self._size + len(seated) + 1, len(self._keys)))
        others = [self._keys[index] for index in near if index not in seated]
        safely_above = first - sum(index < first for index in seated)

        @cache
        def key_with(index: int, place: int, tied: int) -> Key:
            return self._key_with(index, {game.source}, place, tied)

        affected, edges = set(), set()
        for order in {order[: len(seated)] for order in _finishing_orders(len(game.places))}:
            keys = {
                index: key_with(index, place, tied)
                for index, (place, tied) in zip(seated, order, strict=True)
            }
            edge = _edge(sorted([*others, *keys.values()]), self._size - safely_above)
            for index, key in keys.items():
                if _side(key, edge) != self.sides[index]:
                    affected.add(index)
            if edge and edge != self._edge:  # else nobody is passed, however many are tied there
                edges.add(edge)
        for edge in edges:
            affected |= self._passed_by(edge) - set(seated)
        return affected

    def _passed_by(self, edge: tuple[Key, Key]) -> set[int]:
        """Who changes sides with their present key, if the cut comes to lie at this edge."""
        bounds = [*edge, self._keys[self._size - 1], self._keys[self._size]]
        between = range(bisect_left(self._keys, min(bounds)), bisect_right(self._keys, max(bounds)))
        return {index for index in between if _side(self._keys[index], edge) != self.sides[index]}

    def _affected_by_extremes(self, sources: set[str]) -> set[int]:
        """As if each player could come first or last at each of these tables."""
        best, worst = list(self._keys), list(self._keys)
        for index in {index for source in sources for index in self._seated[source]}:
            best[index] = self._key_with(index, sources, 1)
            worst[index] = self._key_with(index, sources, _LAST_PLACE)
        all_best, all_worst = sorted(best), sorted(worst)
        affected = set()
        for index, side in enumerate(self.sides):
            stays_in = side is Side.IN and bisect_right(all_best, worst[index]) <= self._size
            stays_out = side is Side.OUT and bisect_left(all_worst, best[index]) >= self._size
            if not (stays_in or stays_out):
                affected.add(index)
        return affected
