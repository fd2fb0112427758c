"""Where Spyrium's referee and its engine meet. No card on the table is hidden."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.engine.state import OnlyWorld, State, Worlds
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.bridge import Script
from tablelog.domain.spyrium.bridge.openings import openings, steps_dealt
from tablelog.domain.spyrium.bridge.settling import facing, granted, settled
from tablelog.domain.spyrium.bridge.states import state_of
from tablelog.domain.spyrium.bridge.steps import step_of_move
from tablelog.domain.spyrium.engine.state import SpyriumState
from tablelog.domain.spyrium.inference.possible import has_unknowns
from tablelog.domain.spyrium.state.table import Table

__all__ = [
    "dealt",
    "decider",
    "facing",
    "filled_in",
    "granted",
    "has_unknowns",
    "known_to",
    "odds",
    "step_of",
    "worlds",
]


def worlds(table: Table, script: Script) -> Worlds:
    """There is only one, since what a player holds cannot be drawn by chance."""
    state = state_of(settled(table))
    state.script = openings(table.conditions, script)
    return OnlyWorld(state)


def filled_in(table: Table, state: State) -> Table:
    return settled(table).copy()


def dealt(table: Table, state: State) -> list[StepEvent]:
    assert isinstance(state, SpyriumState)
    return steps_dealt(table, state)


def step_of(state: State, move: int) -> StepEvent:
    assert isinstance(state, SpyriumState)
    return step_of_move(state, move)


def decider(table: Table) -> int | None:
    return table.to_move()


def known_to(table: Table, seat: int) -> Table:
    return table


def odds(table: Table) -> Json | None:
    return None
