"""Spyrium as bots, what-ifs and reviews need it."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.data import Json
from tablelog.domain.rules.luck import Luck
from tablelog.domain.spyrium.bot.planner import plan, worth
from tablelog.domain.spyrium.bot.ratings import rate
from tablelog.domain.spyrium.bridge.settling import facing, granted, settled
from tablelog.domain.spyrium.inference.possible import has_unknowns
from tablelog.domain.spyrium.state.table import Table

__all__ = [
    "COSTLY",
    "HIDDEN_HANDS",
    "LIKELIEST",
    "PLANNED_WAVER",
    "PROMISING",
    "REVIEW_RUNS",
    "WAVER",
    "decider",
    "facing",
    "granted",
    "known_to",
    "odds",
    "plan",
    "rate",
    "worlds",
    "worth",
]

WAVER = 0.15
PLANNED_WAVER = 0.03
LIKELIEST = 3
PROMISING = 0.5
HIDDEN_HANDS = False
REVIEW_RUNS = 40
COSTLY = 1.5


def decider(table: Table) -> int | None:
    return table.to_move()


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    """No card on the table is hidden, and what a player holds cannot be drawn by chance."""
    known = settled(table)
    return (lambda _: known.copy()) if has_unknowns(table) else None


def odds(table: Table) -> Json | None:
    return None


def known_to(table: Table, seat: int) -> Table:
    return table
