"""Spyrium as bots, what-ifs and reviews need it."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Step
from tablelog.domain.rules.luck import Luck
from tablelog.domain.spyrium.bot.ratings import rate
from tablelog.domain.spyrium.state import UNSTATED, Table

__all__ = [
    "COSTLY",
    "REVIEW_RUNS",
    "ROUNDS_APART",
    "WAVER",
    "decider",
    "facing",
    "odds",
    "rate",
    "worlds",
]

WAVER = 0.15
ROUNDS_APART = False
REVIEW_RUNS = 120
COSTLY = 1.0


def decider(table: Table) -> int | None:
    return table.to_move()


def facing(table: Table, step: Step) -> Table:
    return table


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    """No card on the table is hidden, and what a player holds cannot be drawn by chance."""
    for player in table.players:
        name = table.conditions.players[player.seat]
        if not (player.stock_known and player.district_known):
            needs = f"`holds {name} money N, spyrium N, workers N, residence N, owns ...`"
        elif not player.points_known:
            needs = f"`score {name} N`"
        elif player.bonus == UNSTATED and not player.second_bonus:
            needs = f"`holds {name} bonus worker` or `bonus money`"
        else:
            continue
        raise TablelogError(
            f"the record does not say how {name} stands here; that needs a line {needs} above"
        )
    return None


def odds(table: Table) -> Json | None:
    return None
