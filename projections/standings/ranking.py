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
from tablelog.domain.messages import Message, in_context, listed, template
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.points import Scales
from tablelog.projections.standings.names import source_id
from tablelog.projections.summaries import GameResult

Scale = tuple[Fraction, ...]  # the points of each place at one table
SHARED = "shared"  # decides a tie that no tie-break does

_PUBLISHED = {4: tuple(map(Fraction, (5, 3, 2, 1)))}
_PLACE_POINTS = (1000, 100, 10, 1)


class Earned(NamedTuple):
    """What one game gave one player."""

    source: str
    name: str
    points: Fraction
    places: Sequence[Fraction]  # how much of first place, of second, and so on
    provisional: bool
    label: str  # its stage and table
    place: Message  # as "shared 2nd"

    @property
    def is_bye(self) -> bool:
        return not self.places


class TieBreak(NamedTuple):
    name: str  # in JSON and spreadsheets
    measure: Callable[[Sequence[Earned]], Fraction]
    heading: Message
    note: Message
    explanation: str  # a template, as the next two are
    ahead: str
    behind: str
    less_is_better: bool = False


def _weighted(games: Sequence[Earned], values: Sequence[int]) -> Fraction:
    """The sum of a value for each place, from the first on."""
    total = Fraction()
    for game in games:
        for part, value in zip(game.places, values, strict=False):
            if part and value:  # fractions are slow, and most are 0
                total += part * value
    return total


def _average_place(games: Sequence[Earned]) -> Fraction:
    """A bye has no place. With nothing but byes this is 0, which ranks last."""
    return _weighted(games, range(1, 100)) / (sum(not game.is_bye for game in games) or 1)


TIE_BREAKS = {
    "5321": (
        TieBreak(
            "average place",
            _average_place,
            Message("Average place"),
            Message("tie decided by average place"),
            template("{player} has the better average place: {ours} against {theirs}."),
            template("Ahead of {other} on average place: {ours} to {theirs}"),
            template("Behind {other} on average place: {ours} to {theirs}"),
            less_is_better=True,
        ),
        TieBreak(
            "second places",
            lambda games: _weighted(games, (0, 1)),
            Message("Second places"),
            Message("tie decided by second places"),
            template("{player} has more second places: {ours} against {theirs}."),
            template("Ahead of {other} on second places: {ours} to {theirs}"),
            template("Behind {other} on second places: {ours} to {theirs}"),
        ),
        TieBreak(
            "third places",
            lambda games: _weighted(games, (0, 0, 1)),
            Message("Third places"),
            Message("tie decided by third places"),
            template("{player} has more third places: {ours} against {theirs}."),
            template("Ahead of {other} on third places: {ours} to {theirs}"),
            template("Behind {other} on third places: {ours} to {theirs}"),
        ),
    ),
    "wins": (
        TieBreak(
            "place points",
            lambda games: _weighted(games, _PLACE_POINTS),
            Message("Place points"),
            Message("tie decided by place points"),
            template("{player} has more place points: {ours} against {theirs}."),
            template("Ahead of {other} on place points: {ours} to {theirs}"),
            template("Behind {other} on place points: {ours} to {theirs}"),
        ),
    ),
}

# Players are sorted by it, so the best has the lowest.
Key = tuple[Fraction, ...]


class Row(NamedTuple):
    rank: int | None  # None for a disqualified player
    player: str
    points: Fraction
    decided_by: str | None  # None if nobody else has these points
    tie_breaks: dict[str, Fraction]
    games: Sequence[Earned]

    @property
    def provisional(self) -> bool:
        return any(game.provisional for game in self.games)

    @property
    def has_only_byes(self) -> bool:
        return all(game.is_bye for game in self.games)

    def as_json(self) -> Json:
        return {
            "rank": self.rank,
            "player": self.player,
            "points": str(self.points),
            "decided_by": self.decided_by,
            "tie_breaks": {name: str(value) for name, value in self.tie_breaks.items()},
            "provisional": self.provisional,
            "games": [
                {
                    "source": source_id(game.source),
                    "points": str(game.points),
                    "at": game.label,
                    "place": game.place,
                }
                for game in self.games
            ],
        }


def earned(
    source: str, result: GameResult, scheme: str, stated: Scales, label: str
) -> list[Earned]:
    """Tied players share the places that they cover; a weighted ruling weights those parts."""
    size = len(result.outcomes[0].places)
    scale = scale_for(label, size, scheme, stated)
    ties = [Counter(outcome.places.values()) for outcome in result.outcomes]
    found = []
    for name in result.outcomes[0].places:
        outcomes = tuple(
            (outcome.percent, outcome.places[name], tied[outcome.places[name]])
            for outcome, tied in zip(result.outcomes, ties, strict=True)
        )
        points, parts, place = share_of(outcomes, size, scale)
        found.append(Earned(source, name, points, parts, result.is_disputed, label, place))
    return found


@lru_cache(maxsize=4096)
def share_of(
    outcomes: tuple[tuple[int, int, int], ...], size: int, scale: Scale
) -> tuple[Fraction, Sequence[Fraction], Message]:
    """A player's points, part of each place, and place in words.

    Each outcome is its per cent, the player's place, and how many share that place.
    """
    parts = [Fraction()] * size
    for percent, place, tied in outcomes:
        for index in range(place - 1, place - 1 + tied):
            parts[index] += Fraction(percent, 100 * tied)
    points = sum((part * value for part, value in zip(parts, scale, strict=False)), Fraction())
    places = [_place_in_words(percent, place, tied) for percent, place, tied in outcomes]
    return points, tuple(parts), listed(places)


def _place_in_words(percent: int, place: int, tied: int) -> Message:
    if tied > 1:
        words = Message("shared {place:ordinal}", place=place)
    else:
        words = Message(in_context("place in a game", "{place:ordinal}"), place=place)
    if percent < 100:
        return Message("{percent}% {place}", percent=percent, place=words)
    return words


def scale_for(label: str, size: int, scheme: str, stated: Scales) -> Scale:
    if scheme == "wins":
        return (Fraction(1),)
    if scale := stated.get(size) or _PUBLISHED.get(size):
        return tuple(scale)
    problem = Message(
        "{game} is a table of {size}, and 5321 has points for tables of four only. State your "
        "tournament's points for its {size} places, with commas between them",
        game=label,
        size=size,
    )
    raise TablelogError(problem).on_the_command_line(
        Message("--points, here or for good in `tablelog tournament`")
    )


def ranked(
    games: Iterable[Earned], scheme: str, is_disqualified: Callable[[str], bool] = lambda _: False
) -> list[Row]:
    """Disqualified players come last, with no rank. A shared rank is in the order of names."""
    by_player: dict[str, list[Earned]] = {}
    for game in games:
        by_player.setdefault(fold(game.name), []).append(game)
    keyed = []
    for name in sorted(by_player):
        row = row_of(by_player[name], scheme)
        keyed.append(((is_disqualified(row.player), *key_of(row, scheme)), row))
    keyed.sort(key=itemgetter(0))

    # By how many leading parts of its key a row shares with a neighbour. The first two parts are
    # the disqualification and the points.
    deciders = [None, None, *(each.name for each in TIE_BREAKS[scheme]), SHARED]
    rows: list[Row] = []
    for index, (key, row) in enumerate(keyed):
        if is_disqualified(row.player):
            rows.append(row)
            continue
        like_above = _equal_parts(key, keyed[index - 1][0]) if index else 0
        like_below = _equal_parts(key, keyed[index + 1][0]) if index + 1 < len(keyed) else 0
        rank = rows[-1].rank if like_above == len(key) else index + 1
        rows.append(row._replace(rank=rank, decided_by=deciders[max(like_above, like_below)]))
    return rows


def key_of(row: Row, scheme: str) -> Key:
    key = [-row.points]
    for tie_break in TIE_BREAKS[scheme]:
        value = row.tie_breaks[tie_break.name]
        if tie_break.less_is_better:
            key.append(value or Fraction(limits.MOST_PLAYERS + 1))  # 0 means only byes
        else:
            key.append(-value)
    return tuple(key)


def row_of(games: Sequence[Earned], scheme: str) -> Row:
    """With no rank yet, and under the commonest spelling of the name."""
    spellings = Counter(sorted(game.name for game in games))
    points = sum((game.points for game in games), Fraction())
    measured = {each.name: each.measure(games) for each in TIE_BREAKS[scheme]}
    return Row(None, spellings.most_common(1)[0][0], points, None, measured, games)


def _equal_parts(key: Sequence[object], other: Sequence[object]) -> int:
    """How many there are before the first that differs."""
    for index, part in enumerate(key):
        if part != other[index]:
            return index
    return len(key)
