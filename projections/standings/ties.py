"""Explains the order of players who have equal points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

from tablelog.domain.messages import Message, joined
from tablelog.domain.tournament.points import decimal
from tablelog.projections.standings.ranking import TIE_BREAKS, Earned, Row


def explained_ties(
    rows: Sequence[Row], scheme: str, is_disqualified: Callable[[str], bool]
) -> dict[str, Message]:
    """By player: their tie with the row above, or else with the row below."""
    found: dict[str, Message] = {}
    results: dict[str, Message] = {}  # a row may be in two ties
    for above, below in pairwise(rows):
        if above.points != below.points or is_disqualified(below.player):
            continue
        for row in (above, below):
            if row.player not in results:
                results[row.player] = _results_of(row)
        found[below.player] = joined(
            [_comparison(above, below, scheme), results[above.player], results[below.player]]
        )
        found.setdefault(above.player, found[below.player])
    return found


def _comparison(above: Row, below: Row, scheme: str) -> Message:
    tie = {"above": above.player, "below": below.player, "points": decimal(above.points)}
    for tie_break in TIE_BREAKS[scheme]:
        ours, theirs = above.tie_breaks[tie_break.name], below.tie_breaks[tie_break.name]
        if ours != theirs:
            decided = Message(
                tie_break.explanation,
                player=above.player,
                ours=decimal(ours),
                theirs=decimal(theirs),
            )
            return joined([Message("{above} and {below} both have {points}.", **tie), decided])
    return Message(
        "{above} and {below} both have {points} and are equal in every tie-break.", **tie
    )


def _results_of(row: Row) -> Message:
    results = [_result(game) for game in row.games]
    return Message("{player}: {results:semicolons}.", player=row.player, results=results)


def _result(game: Earned) -> Message:
    if not game.label:
        return game.place
    return Message("{place} at {table}", place=game.place, table=game.label)
