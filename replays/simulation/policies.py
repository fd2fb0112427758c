"""Who decides for each seat in a playout: a built-in bot, or a user's function."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from random import Random

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.notation.lines import read_typed
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.play import Table
from tablelog.domain.rules.policies import GREEDY, Chooser, built_in, own_moves
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import nearest
from tablelog.domain.text.typed import fold
from tablelog.replays.moves import Move, as_moves
from tablelog.replays.position import Position, resampled

_ByView = Callable[[Json, list[Move]], Move | str]


class PolicyError(TablelogError):
    """A policy raised, or returned no legal move. `position` is where it had to decide."""

    code = "policy"

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.position = position


class PositionPolicy:
    """Makes a policy of a function that gets a `Position`, and returns a move.

    The cards that its seat has not seen are drawn afresh for each decision.
    """

    def __init__(self, function: Callable[[Position], Move | str]) -> None:
        self._function, self.__name__ = function, getattr(function, "__name__", "custom")

    def __call__(self, position: Position) -> Move | str:
        return self._function(position)


Policy = str | _ByView | PositionPolicy
Policies = Policy | Mapping[str, Policy]


def _own(setup: Setup, policy: _ByView | PositionPolicy) -> Chooser:
    def choose(table: Table, seat: int, luck: Random) -> StepEvent | None:
        if not (legal := own_moves(setup, table, seat)):
            return None
        moves = as_moves(setup, table.copy(), legal)
        steps = {move.text: step for move, step in zip(moves, legal, strict=True)}
        if isinstance(policy, PositionPolicy):
            run = Run(setup, strict=True)
            run.table = table
            ask = partial(policy, resampled(run, seat, Random(luck.random())))
        else:
            ask = partial(policy, dict(setup.rules.view.state(table, seat)), moves)
        try:
            line = str(ask())
        except Exception as error:
            raise PolicyError(f"raised {error!r}") from error
        if step := steps.get(line) or _respelt(setup, table, seat, line):
            return step
        hint = "; ".join(nearest(line, steps, 3))
        raise PolicyError(f"returned {line!r}, which is not a legal move (the nearest: {hint})")

    return choose


def _respelt(setup: Setup, table: Table, seat: int, line: str) -> StepEvent | None:
    """A legal move that is written in other than its canonical form."""
    with suppress(TablelogError):
        step = read_typed(setup, line).event
        if isinstance(step, StepEvent) and not step.CHANCE and step.seat == seat:
            setup.rules.bot.facing(table, step)  # refuses a `?` for a card
            return None if setup.rules.legality.check(table, step, True) else step
    return None


class Lineup:
    """A policy for each seat. Players whom a mapping leaves out play `greedy`."""

    def __init__(self, setup: Setup, policy: Policies = GREEDY) -> None:
        named = policy if isinstance(policy, Mapping) else dict.fromkeys(setup.players, policy)
        by_seat = {setup.seat(name): chosen for name, chosen in named.items()}
        policies = [by_seat.get(seat, GREEDY) for seat in range(len(setup.players))]
        self._setup, self._policy = setup, policy
        self.choosers = [_chooser(setup, chosen) for chosen in policies]
        self.built_in = all(isinstance(chosen, str) for chosen in policies)
        names = [
            fold(chosen) if isinstance(chosen, str) else getattr(chosen, "__name__", "custom")
            for chosen in policies
        ]
        mixed = ", ".join(f"{p}={name}" for p, name in zip(setup.players, names, strict=True))
        self.name: str = names[0] if len(set(names)) == 1 else mixed

    def __reduce__(self) -> tuple[object, ...]:
        if not self.built_in:
            raise TypeError("a policy of the user's own stays in the process that has it")
        return Lineup, (self._setup, self._policy)


def _chooser(setup: Setup, policy: Policy) -> Chooser:
    if callable(policy):
        return _own(setup, policy)
    return built_in(setup, str(policy))
