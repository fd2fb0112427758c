"""The tournament table: a fold over official results, in exact fractions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.text.typed import fold
from tablelog.projections.summaries import GameResult, Selection

# The points of each place, by the size of the table.
Scales = Mapping[int, Sequence[Fraction]]

_PUBLISHED = {4: tuple(map(Fraction, (5, 3, 2, 1)))}
_PLACE_POINTS = (1000, 100, 10, 1)
_NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,6}|/[1-9][0-9]{0,2})?")


class Earned(NamedTuple):
    """What one game gave one player."""

    source: str
    name: str
    points: Fraction
    places: Sequence[Fraction]  # how much of first place, of second, and so on
    provisional: bool


class TieBreak(NamedTuple):
    name: str
    measure: Callable[[Sequence[Earned]], Fraction]
    sign: int = -1  # 1 if less is better


def _weighted(games: Sequence[Earned], values: Sequence[int]) -> Fraction:
    pairs = (pair for game in games for pair in zip(game.places, values, strict=False))
    return sum((part * value for part, value in pairs), Fraction())


TIE_BREAKS = {
    "5321": (
        TieBreak("average place", lambda own: _weighted(own, range(1, 100)) / len(own), 1),
        TieBreak("second places", lambda own: _weighted(own, (0, 1))),
        TieBreak("third places", lambda own: _weighted(own, (0, 0, 1))),
    ),
    "wins": (TieBreak("place points", lambda own: _weighted(own, _PLACE_POINTS)),),
}


class Row(NamedTuple):
    rank: int
    player: str
    points: Fraction
    decided_by: str | None  # None if nobody else has these points
    tie_breaks: dict[str, Fraction]
    games: Sequence[Earned]

    @property
    def provisional(self) -> bool:
        return any(game.provisional for game in self.games)

    def as_json(self) -> Json:
        return {
            "rank": self.rank,
            "player": self.player,
            "points": str(self.points),
            "decided_by": self.decided_by,
            "tie_breaks": {name: str(value) for name, value in self.tie_breaks.items()},
            "provisional": self.provisional,
            "games": [{"source": g.source, "points": str(g.points)} for g in self.games],
        }


class Reason(StrEnum):
    """Why a game is not counted."""

    UNREADABLE = "unreadable"
    ALTERED = "altered"
    BRANCH = "branch"
    ELSEWHERE = "elsewhere"
    DUPLICATE = "duplicate"
    CONTRADICTED = "contradicted"
    UNFINISHED = "unfinished"
    VOID = "void"
    NO_RESULT = "no result"


class LeftOut(NamedTuple):
    source: str
    reason: Reason
    detail: str
    players: Sequence[str] = ()  # empty if they are not known


class Counted(NamedTuple):
    source: str
    players: Sequence[str]
    verdict: str
    open_faults: int
    open_claims: int


class Standings(NamedTuple):
    scheme: str
    selection: Selection
    rows: list[Row]
    counted: list[Counted]
    left_out: list[LeftOut]
    warnings: list[str]

    def missed_by(self, player: str) -> list[LeftOut]:
        """A record that could not be read may be anyone's."""
        return [
            game
            for game in self.left_out
            if game.reason is not Reason.ELSEWHERE
            and (not game.players or fold(player) in map(fold, game.players))
        ]

    def as_json(self) -> Json:
        def missed(row: Row) -> list[Json]:
            return [{"source": g.source, "reason": g.reason} for g in self.missed_by(row.player)]

        return {
            "scheme": self.scheme,
            **self.selection._asdict(),
            "standings": [{**row.as_json(), "not_counted": missed(row)} for row in self.rows],
            "counted": [game._asdict() for game in self.counted],
            "not_counted": [game._asdict() for game in self.left_out],
            "warnings": self.warnings,
        }


def read_scales(scheme: str, texts: Iterable[str]) -> Scales:
    """Each text gives the points of every place at one size of table, as `5,3,1`."""
    scales: dict[int, list[Fraction]] = {}
    for text in texts:
        if scheme == "wins":
            raise TablelogError("points by place belong to the scheme 5321; wins counts wins")
        values = [value.strip() for value in text.split(",")]
        if len(values) < 2 or not all(map(_NUMBER.fullmatch, values)):
            raise TablelogError(f"'{text}' is not the points of each place, as 5,3,1 or 5,2.5,1")
        scale = list(map(Fraction, values))
        if scale != sorted(scale, reverse=True):
            raise TablelogError(f"'{text}' gives a lower place more points; begin with the first")
        if scales.setdefault(len(scale), scale) != scale:
            raise TablelogError(f"the points for tables of {len(scale)} are stated twice")
    return scales


def table_of(results: Iterable[tuple[str, GameResult]], scheme: str, stated: Scales) -> list[Row]:
    """Each result comes with the name of its source."""
    games = (g for source, result in results for g in _earned(source, result, scheme, stated))
    return _ranked(games, scheme)


def _earned(source: str, result: GameResult, scheme: str, stated: Scales) -> list[Earned]:
    """Tied players share the places that they cover; a weighted ruling weights those parts."""
    size = len(result.outcomes[0].places)
    scale = _scale(source, size, scheme, stated)
    parts: dict[str, list[Fraction]] = {}
    for outcome in result.outcomes:
        tied = Counter(outcome.places.values())
        for name, place in outcome.places.items():
            own = parts.setdefault(name, [Fraction()] * size)
            for covered in range(place - 1, place - 1 + tied[place]):
                own[covered] += Fraction(outcome.percent, 100 * tied[place])
    disputed = bool(result.open_faults or result.open_claims)
    return [Earned(source, name, _points(own, scale), own, disputed) for name, own in parts.items()]


def _points(parts: Sequence[Fraction], scale: Sequence[Fraction]) -> Fraction:
    return sum((part * points for part, points in zip(parts, scale, strict=False)), Fraction())


def _scale(source: str, size: int, scheme: str, stated: Scales) -> Sequence[Fraction]:
    if scheme == "wins":
        return (Fraction(1),)
    if scale := {**_PUBLISHED, **stated}.get(size):
        return scale
    raise TablelogError(
        f"{source} is a table of {size}, and 5321 has points for tables of four only. State "
        f"your tournament's points for its {size} places, with commas between them (--points, or "
        "the page's points field)"
    )


def _ranked(games: Iterable[Earned], scheme: str) -> list[Row]:
    """Names order the rows of a shared rank, and decide nothing."""
    by_player: dict[str, list[Earned]] = {}
    for game in games:
        by_player.setdefault(fold(game.name), []).append(game)
    breaks = TIE_BREAKS[scheme]

    def standing(row: Row) -> list[Fraction]:
        return [-row.points, *(each.sign * row.tie_breaks[each.name] for each in breaks)]

    rows = sorted((_row(own, breaks) for _, own in sorted(by_player.items())), key=standing)
    keys, deciders = list(map(standing, rows)), [None, *(each.name for each in breaks), "shared"]
    for place, key in enumerate(keys):
        neighbours = keys[max(place - 1, 0) : place] + keys[place + 1 : place + 2]
        depth = max((_equal_until(key, other) for other in neighbours), default=0)
        rank = rows[place - 1].rank if place and key == keys[place - 1] else place + 1
        rows[place] = rows[place]._replace(rank=rank, decided_by=deciders[depth])
    return rows


def _row(games: Sequence[Earned], breaks: Sequence[TieBreak]) -> Row:
    spellings = Counter(sorted(game.name for game in games))
    points = sum((game.points for game in games), Fraction())
    measured = {each.name: each.measure(games) for each in breaks}
    return Row(0, spellings.most_common(1)[0][0], points, None, measured, games)


def _equal_until(one: Sequence[Fraction], other: Sequence[Fraction]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=True)) if a != b), len(one))
