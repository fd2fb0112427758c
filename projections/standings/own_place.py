"""Tells each player their place, and how they stand to the cut."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tablelog.domain.messages import Message, plural
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.points import decimal
from tablelog.domain.tournament.tournament import WITHDRAWN
from tablelog.projections.standings.counting import Reason
from tablelog.projections.standings.cut import Side
from tablelog.projections.standings.public_table import is_held, is_running
from tablelog.projections.standings.ranking import Row
from tablelog.projections.standings.table import Standings

NO_GAME_COUNTS = Message("None of your games counts yet, so you have no place.")


class OwnPlace(NamedTuple):
    row: int | None  # its index
    sentences: list[Message]


def own_places(table: Standings) -> dict[str, OwnPlace]:
    """By folded name, for each who has a row."""
    places = _Places(table)
    return {
        fold(row.player): OwnPlace(index, list(places.sentences(row)))
        for index, row in enumerate(table.rows)
    }


def _points(points: Fraction) -> Message:
    count = 1 if points == 1 else 2  # A fraction takes the plural.
    return plural("{points} point", "{points} points", count=count, points=decimal(points))


class _Places:
    def __init__(self, table: Standings) -> None:
        self._table, self._cut = table, table.cut
        self._holders = Counter(row.rank for row in table.rows if row.rank)
        self._at_stake = {player for stake in table.cut.stakes for player in stake.players}
        still_in = [row for row in table.rows if row.player in table.cut.sides]
        self._last_in = still_in[: table.cut.size][-1:]
        self._first_not_in = [r for r in still_in if table.cut.sides[r.player] is not Side.IN][:1]

    def sentences(self, row: Row) -> Iterator[Message]:
        if row.rank is None:
            yield Message("You are disqualified, so you have no place.")
            return
        facts = {"rank": row.rank, "all": self._holders.total(), "points": _points(row.points)}
        if self._holders[row.rank] > 1:
            yield Message("You share {rank:ordinal} place of {all}, with {points}.", **facts)
        else:
            yield Message("You are {rank:ordinal} of {all}, with {points}.", **facts)
        if self._table.tournament.status(row.player) == WITHDRAWN:
            yield Message("You have withdrawn, so you do not go on.")
        elif self._cut.size:
            yield self._to_the_cut(row)
        if row.player in self._at_stake:
            yield Message("A ruling may still change your side of the cut.")
        missed = [each for each in self._table.missed.of(row.player) if each.game.players]
        if count := sum(is_running(each) or is_held(each) for each in missed):
            yield plural(
                "{count} game of yours is not counted yet.",
                "{count} games of yours are not counted yet.",
                count=count,
            )
        if count := sum(each.game.reason is Reason.VOID for each in missed):
            yield plural(
                "{count} game of yours was ruled void, and counts for nothing.",
                "{count} games of yours were ruled void, and count for nothing.",
                count=count,
            )

    def _to_the_cut(self, row: Row) -> Message:
        side, size = self._cut.sides[row.player], self._cut.size
        if side is Side.TIED:
            return plural(
                "You are tied at the cut of {size}: {tied} players are equal for {count} place, "
                "and it is not decided who goes on.",
                "You are tied at the cut of {size}: {tied} players are equal for {count} places, "
                "and it is not decided who goes on.",
                count=self._cut.places_of_the_tied,
                size=size,
                tied=len(self._cut.tied),
            )
        if side is Side.OUT:
            if gap := self._last_in[0].points - row.points:
                return Message(
                    "You are outside the cut of {size}, and {gap} behind its last place.",
                    size=size,
                    gap=_points(gap),
                )
            return Message(
                "You are outside the cut of {size}: level on points with its last place, but "
                "behind on tie-breaks.",
                size=size,
            )
        if not self._first_not_in:
            return Message("You are inside the cut of {size}, which has room for all.", size=size)
        if gap := row.points - self._first_not_in[0].points:
            return Message(
                "You are inside the cut of {size}, and {gap} ahead of the first who is not.",
                size=size,
                gap=_points(gap),
            )
        return Message("You are inside the cut of {size}, but only on tie-breaks.", size=size)
