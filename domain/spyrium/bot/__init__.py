"""Spyrium as bots, what-ifs and reviews need it."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent, UnknownStep
from tablelog.domain.messages import Message
from tablelog.domain.spyrium.actions import Choose
from tablelog.domain.spyrium.bot.planner import plan, worth
from tablelog.domain.spyrium.bot.ratings import rate
from tablelog.domain.spyrium.bot.settling import granted, settled, worlds
from tablelog.domain.spyrium.inference.from_actions import note_actor
from tablelog.domain.spyrium.inference.possible import has_unknowns, next_to_act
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


def facing(table: Table, step: StepEvent) -> Table:
    if isinstance(step, UnknownStep):
        raise TablelogError(Message("the record does not say which move was made"))
    if not has_unknowns(table) or step.seat is None:
        return table
    if isinstance(step, Choose) and table.chooser is None:
        raise TablelogError(Message("the record does not show what brought this choice up"))
    if table.chooser is None and step.seat in next_to_act(table):
        table = table.copy()
        note_actor(table, table.players[step.seat])
        table.turn = step.seat
    return settled(table)


def odds(table: Table) -> Json | None:
    return None


def known_to(table: Table, seat: int) -> Table:
    return table
