"""Explains the order of players who have equal points."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tablelog.domain.messages import Message, joined, shortened
from tablelog.domain.tournament.points import decimal
from tablelog.projections.standings.cut import Qualification, Side
from tablelog.projections.standings.ranking import TIE_BREAKS, Earned, Row, TieBreak

_NAMED_AT_THE_CUT = 9


class Tie(NamedTuple):
    """Two players with equal points."""

    above: Row
    below: Row
    decider: TieBreak | None  # None if they are equal in every tie-break

    @property
    def comparison(self) -> Message:
        tie = {
            "above": self.above.player,
            "below": self.below.player,
            "points": decimal(self.above.points),
        }
        if self.decider is None:
            return Message(
                "{above} and {below} both have {points} and are equal in every tie-break.", **tie
            )
        if self.below.has_only_byes:
            return Message(
                "{above} and {below} both have {points}. {below} has only byes, which have no "
                "place in a tie-break.",
                **tie,
            )
        decided = Message(
            self.decider.explanation,
            player=self.above.player,
            ours=decimal(self.above.tie_breaks[self.decider.name]),
            theirs=decimal(self.below.tie_breaks[self.decider.name]),
        )
        return joined([Message("{above} and {below} both have {points}.", **tie), decided])

    @property
    def games(self) -> list[Message]:
        return [_results_of(self.above), _results_of(self.below)]

    @property
    def in_full(self) -> Message:
        return joined([self.comparison, *self.games])

    def line_for(self, player: str) -> Message:
        """Short, to stand below the name of one of the two."""
        is_above = player == self.above.player
        own, other = (self.above, self.below) if is_above else (self.below, self.above)
        if self.decider is None:
            return Message("Equal with {other} in every tie-break", other=other.player)
        if other.has_only_byes:
            return Message("Ahead of {other}, who has only byes", other=other.player)
        if own.has_only_byes:
            return Message("Behind {other}, since a bye has no place", other=other.player)
        return Message(
            self.decider.ahead if is_above else self.decider.behind,
            other=other.player,
            ours=decimal(own.tie_breaks[self.decider.name]),
            theirs=decimal(other.tie_breaks[self.decider.name]),
        )


class Ties(NamedTuple):
    every: list[Tie]  # from the top
    by_player: dict[str, Tie]  # the one that matters most to them
    at_the_cut: Message | None


def explained_ties(rows: Sequence[Row], scheme: str, cut: Qualification) -> Ties:
    """A player's tie is the one across the cut, else that with the row above, else below."""
    ranked = [row for row in rows if row.rank is not None]
    neighbours = _ties_between_neighbours(ranked, scheme)
    across, at_the_cut = _ties_across(cut, ranked, scheme)
    by_player = _by_player(neighbours) | _by_player(across)
    pairs = {(tie.above.player, tie.below.player): tie for tie in (*neighbours, *across)}
    position = {row.player: index for index, row in enumerate(ranked)}
    every = sorted(pairs.values(), key=lambda tie: position[tie.above.player])
    return Ties(every, by_player, at_the_cut)


def _ties_across(
    cut: Qualification, rows: Sequence[Row], scheme: str
) -> tuple[list[Tie], Message | None]:
    """And the line for the cut. Those who have withdrawn are on neither side of it."""
    still_in = [row for row in rows if row.player in cut.sides]
    tied = [row for row in still_in if cut.sides[row.player] is Side.TIED]
    above_the_line = [row for row in still_in if cut.sides[row.player] is not Side.OUT]
    first_out = still_in[len(above_the_line) :][:1]
    ties = _ties_between_neighbours([*(tied or above_the_line[-1:]), *first_out], scheme)
    if len(tied) > 2:
        return ties, Message(
            "{players:and} all have {points} and are equal in every tie-break.",
            players=shortened([row.player for row in tied], _NAMED_AT_THE_CUT),
            points=decimal(tied[0].points),
        )
    return ties, ties[0].comparison if ties else None


def _ties_between_neighbours(rows: Sequence[Row], scheme: str) -> list[Tie]:
    return [
        Tie(above, below, _decider(above, below, scheme))
        for above, below in pairwise(rows)
        if above.points == below.points
    ]


def _decider(above: Row, below: Row, scheme: str) -> TieBreak | None:
    for tie_break in TIE_BREAKS[scheme]:
        if above.tie_breaks[tie_break.name] != below.tie_breaks[tie_break.name]:
            return tie_break
    return None


def _by_player(ties: Sequence[Tie]) -> dict[str, Tie]:
    return {tie.above.player: tie for tie in ties} | {tie.below.player: tie for tie in ties}


def _results_of(row: Row) -> Message:
    results = [_result(game) for game in row.games]
    return Message("{player}: {results:semicolons}.", player=row.player, results=results)


def _result(game: Earned) -> Message:
    if not game.label:
        return game.place
    return Message("{place} at {table}", place=game.place, table=game.label)
