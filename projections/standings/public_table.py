"""A table as the players and the hall may read it: of a game it tells only whether it counts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.messages import Message, plural
from tablelog.domain.tournament.points import decimal
from tablelog.projections.standings.counting import Reason
from tablelog.projections.standings.left_out import NotCounted
from tablelog.projections.standings.ranking import Row
from tablelog.projections.standings.table import Standings

_TIE_BREAKS = {
    "5321": Message("Equal points are ordered by average place, then by second and third places."),
    "wins": Message("Equal points are ordered by the places that were taken in the games."),
}


class Pending(NamedTuple):
    """How many games may still change the table."""

    running: int = 0
    disputed: int = 0  # they count, until a ruling says otherwise
    held: int = 0  # they do not count until an official has acted


def is_running(game: NotCounted) -> bool:
    return game.game.reason is Reason.UNFINISHED


def is_held(game: NotCounted) -> bool:
    return game.is_error or game.game.reason is Reason.NO_RESULT


def no_table(why: Message) -> Json:
    return {
        "tournament": None,
        "trouble": why,
        "rows": [],
        "cut": None,
        "tie_breaks": None,
        "pending": Pending()._asdict(),
        "notices": [],
    }


def public_table(table: Standings) -> Json:
    """Nothing is copied from the officials' remarks, which name games, files and reasons."""
    pending = Pending(
        running=sum(map(is_running, table.left_out)),
        disputed=sum(bool(game.open_faults or game.open_claims) for game in table.counted),
        held=sum(map(is_held, table.left_out)),
    )
    return {
        "tournament": table.tournament_name,
        "trouble": _why_empty(table),
        "rows": [_row(table, row) for row in table.rows],
        "cut": _cut(table),
        "tie_breaks": _TIE_BREAKS[table.scheme] if table.scheme and table.rows else None,
        "pending": pending._asdict(),
        "notices": list(_notices(pending)),
    }


def _why_empty(table: Standings) -> Message | None:
    if table.trouble:
        return Message(
            "There are no standings yet. The officials must first set the points for every kind "
            "of result."
        )
    return None if table.rows else Message("No game counts yet.")


def _row(table: Standings, row: Row) -> Json:
    return {
        "rank": row.rank,
        "player": row.player,
        "points": decimal(row.points),
        "games": len(row.games),
        "cut": table.cut.sides.get(row.player),
        "flags": table.flags_of(row),
    }


def _cut(table: Standings) -> Json | None:
    cut = table.cut
    if (last := cut.last_above_the_line) is None:
        return None
    words = plural("The cut: {count} goes on", "The cut: {count} go on", count=cut.size)
    if cut.tied:  # Then more stand above the line than go on.
        words = plural(
            "The cut at {size}: {tied} tie for {count} place",
            "The cut at {size}: {tied} tie for {count} places",
            count=cut.places_of_the_tied,
            size=cut.size,
            tied=len(cut.tied),
        )
    return {
        "size": cut.size,
        "rows_above": [row.player for row in table.rows].index(last) + 1,
        "words": words,
        "tie": table.ties.at_the_cut,
    }


def _notices(pending: Pending) -> Iterator[Message]:
    if any(pending):
        yield Message("These places are provisional.")
    if pending.running:
        yield plural(
            "{count} game is still being played.",
            "{count} games are still being played.",
            count=pending.running,
        )
    if pending.disputed:
        yield plural(
            "{count} game is counted, but waits for a ruling.",
            "{count} games are counted, but wait for a ruling.",
            count=pending.disputed,
        )
    if pending.held:
        yield plural(
            "{count} game is not counted until an official has settled it.",
            "{count} games are not counted until an official has settled them.",
            count=pending.held,
        )
