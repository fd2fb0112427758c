"""Points and ranks from official results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.text.phrases import ordinal
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.points import Scales, decimal
from tablelog.projections.summaries import GameResult

_PUBLISHED = {4: tuple(map(Fraction, (5, 3, 2, 1)))}
_PLACE_POINTS = (1000, 100, 10, 1)


class Earned(NamedTuple):
    """What one game gave one player."""

    source: str
    name: str
    points: Fraction
    places: Sequence[Fraction]  # how much of first place, of second, and so on
    provisional: bool
    label: str = ""  # its stage and table
    place: str = ""  # in words

    @property
    def is_bye(self) -> bool:
        return not self.places


class TieBreak(NamedTuple):
    name: str
    measure: Callable[[Sequence[Earned]], Fraction]
    words: str
    sign: int = -1  # 1 if less is better


def _weighted(games: Sequence[Earned], values: Sequence[int]) -> Fraction:
    pairs = (pair for game in games for pair in zip(game.places, values, strict=False))
    return sum((part * value for part, value in pairs if part and value), Fraction())


def _average_place(games: Sequence[Earned]) -> Fraction:
    """A bye has no place. With nothing but byes this is 0, which ranks last."""
    return _weighted(games, range(1, 100)) / (sum(not game.is_bye for game in games) or 1)


TIE_BREAKS = {
    "5321": (
        TieBreak("average place", _average_place, "the better average place", 1),
        TieBreak("second places", lambda own: _weighted(own, (0, 1)), "more second places"),
        TieBreak("third places", lambda own: _weighted(own, (0, 0, 1)), "more third places"),
    ),
    "wins": (
        TieBreak("place points", lambda own: _weighted(own, _PLACE_POINTS), "more place points"),
    ),
}

# The less, the higher a player stands.
Key = tuple[Fraction, ...]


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
            "games": [
                {"source": g.source, "points": str(g.points), "at": g.label, "place": g.place}
                for g in self.games
            ],
        }


def table_of(results: Iterable[tuple[str, GameResult]], scheme: str, stated: Scales) -> list[Row]:
    """Each result comes with the name of its source."""
    games = (g for source, result in results for g in earned(source, result, scheme, stated))
    return ranked(games, scheme)


def earned(
    source: str, result: GameResult, scheme: str, stated: Scales, label: str = ""
) -> list[Earned]:
    """Tied players share the places that they cover; a weighted ruling weights those parts."""
    size = len(result.outcomes[0].places)
    scale = scale_for(label or source, size, scheme, stated)
    disputed, found = bool(result.open_faults or result.open_claims), []
    ties = [Counter(outcome.places.values()) for outcome in result.outcomes]
    for name in result.outcomes[0].places:
        own = tuple(
            (outcome.percent, outcome.places[name], tied[outcome.places[name]])
            for outcome, tied in zip(result.outcomes, ties, strict=True)
        )
        points, parts, words = share_of(own, size, scale)
        found.append(Earned(source, name, points, parts, disputed, label or source, words))
    return found


@lru_cache(maxsize=4096)
def share_of(
    outcomes: tuple[tuple[int, int, int], ...], size: int, scale: tuple[Fraction, ...]
) -> tuple[Fraction, Sequence[Fraction], str]:
    """Each outcome is its per cent, the place, and how many share that place."""
    parts, words = [Fraction()] * size, []
    for percent, place, tied in outcomes:
        for covered in range(place - 1, place - 1 + tied):
            parts[covered] += Fraction(percent, 100 * tied)
        words.append(f"{percent}% " * (percent < 100) + "shared " * (tied > 1) + ordinal(place))
    points = sum((part * n for part, n in zip(parts, scale, strict=False)), Fraction())
    return points, tuple(parts), " and ".join(words)


def scale_for(game: str, size: int, scheme: str, stated: Scales) -> tuple[Fraction, ...]:
    if scheme == "wins":
        return (Fraction(1),)
    if scale := {**_PUBLISHED, **stated}.get(size):
        return tuple(scale)
    raise TablelogError(
        f"{game} is a table of {size}, and 5321 has points for tables of four only. State your "
        f"tournament's points for its {size} places, with commas between them"
    ).on_the_command_line("--points, here or for good in `tablelog tournament`")


def ranked(
    games: Iterable[Earned], scheme: str, last: Callable[[str], bool] = lambda _: False
) -> list[Row]:
    """Names order the rows of a shared rank, and decide nothing. Those who come `last` do."""
    by_player: dict[str, list[Earned]] = {}
    for game in games:
        by_player.setdefault(fold(game.name), []).append(game)
    unranked = (row_of(own, scheme) for _, own in sorted(by_player.items()))
    keyed = sorted((((last(r.player), *key_of(r, scheme)), r) for r in unranked), key=itemgetter(0))
    keys, rows = [key for key, _ in keyed], [row for _, row in keyed]
    deciders = [None, None, *(each.name for each in TIE_BREAKS[scheme]), "shared"]
    for place, key in enumerate(keys):
        neighbours = keys[max(place - 1, 0) : place] + keys[place + 1 : place + 2]
        depth = max((_equal_until(key, other) for other in neighbours), default=0)
        rank = rows[place - 1].rank if place and key == keys[place - 1] else place + 1
        rows[place] = rows[place]._replace(rank=rank, decided_by=deciders[depth])
    return rows


def key_of(row: Row, scheme: str) -> Key:
    def measured(each: TieBreak) -> Fraction:
        value = row.tie_breaks[each.name]
        return -value if each.sign < 0 else value or Fraction(limits.MOST_PLAYERS + 1)

    return -row.points, *map(measured, TIE_BREAKS[scheme])


def row_of(games: Sequence[Earned], scheme: str) -> Row:
    spellings = Counter(sorted(game.name for game in games))
    points = sum((game.points for game in games), Fraction())
    measured = {each.name: each.measure(games) for each in TIE_BREAKS[scheme]}
    return Row(0, spellings.most_common(1)[0][0], points, None, measured, games)


def _equal_until(one: Sequence[object], other: Sequence[object]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=True)) if a != b), len(one))


def why_tied(above: Row, below: Row, scheme: str) -> str | None:
    """Why two neighbours on equal points stand as they do."""
    if above.points != below.points:
        return None
    both, points = f"{above.player} and {below.player}", decimal(above.points)
    said = f"{both} both have {points} and are equal in every tie-break."
    for each in reversed(TIE_BREAKS[scheme]):
        ours, theirs = above.tie_breaks[each.name], below.tie_breaks[each.name]
        if ours != theirs:
            against = f"{decimal(ours)} against {decimal(theirs)}"
            said = f"{both} both have {points}. {above.player} has {each.words}: {against}."
    return " ".join([said, *(f"{row.player}: {_games_of(row)}." for row in (above, below))])


def _games_of(row: Row) -> str:
    return "; ".join(f"{g.place} at {g.label}" if g.label else g.place for g in row.games)
