"""Who decides for each seat in a playout: a built-in bot, or a user's function."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.play import Table
from tablelog.domain.rules.policies import GREEDY, bot_named
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import nearest
from tablelog.domain.text.normalising import fold
from tablelog.replays.moves import Move, as_moves
from tablelog.replays.position import Position, resampled

_ViewPolicy = Callable[[Json, list[Move]], Move | str]
_Function = Callable[[Table, int, int], StepEvent]  # of a table, a seat and a seed


class PolicyError(TablelogError):
    """A policy raised, or returned no legal move. `position` is where it had to decide."""

    code = "policy"

    def __init__(self, message: Message, position: Position | None = None) -> None:
        super().__init__(message)
        self.position = position


class PositionPolicy:
    """Makes a policy of a function that gets a `Position`, and returns a move.

    The cards that its seat has not seen are drawn afresh for each decision.
    """

    def __init__(self, function: Callable[[Position], Move | str]) -> None:
        self._function = function
        self.__name__ = _name_of(function)

    def __call__(self, position: Position) -> Move | str:
        return self._function(position)


Policy = str | _ViewPolicy | PositionPolicy
Policies = Policy | Mapping[str, Policy]


def _users_function(setup: Setup, policy: _ViewPolicy | PositionPolicy) -> _Function:
    def choose(table: Table, seat: int, seed: int) -> StepEvent:
        legal = [step for step in setup.rules.moves.legal(table, True) if step.seat == seat]
        moves = as_moves(setup, table.copy(), legal)
        steps = {move.text: step for move, step in zip(moves, legal, strict=True)}
        run = Run(setup, strict=True)
        run.table = table
        if isinstance(policy, PositionPolicy):
            ask = partial(policy, resampled(run, seat, Random(seed)))
        else:
            ask = partial(policy, dict(setup.rules.view.state(table, seat)), moves)
        try:
            line = str(ask())
        except Exception as error:
            raise PolicyError(
                Message(
                    "the policy of {player} raised {error}",
                    player=setup.name(seat),
                    error=repr(error),
                )
            ) from error
        if step := steps.get(line) or _read_legal_move(run, legal, line):
            return step
        raise PolicyError(
            Message(
                "the policy of {player} returned {answer}, which is not a legal move "
                "(the nearest: {moves:semicolons})",
                player=setup.name(seat),
                answer=repr(line),
                moves=nearest(line, steps, 3),
            )
        )

    return choose


def _read_legal_move(run: Run, legal: Sequence[StepEvent], line: str) -> StepEvent | None:
    with suppress(TablelogError):
        step = read_typed(run.setup, line).event
        if isinstance(step, StepEvent) and not run.rules.legality.check(run.table, step, True):
            return listed_as(run, step, legal)
    return None


def listed_as(run: Run, step: StepEvent, listed: Collection[StepEvent]) -> StepEvent | None:
    """The listed move that a legal step is, though its line may say more or less than that."""

    def position_after(move: StepEvent) -> Position:
        after = run.copy()
        run.rules.effects.apply(after.table, move, None)
        return Position(after)

    decision = run.rules.moves.portable(step)
    if decision in listed:
        return decision
    reached = position_after(step)
    alike = (move for move in listed if type(move) is type(step))
    return next((move for move in alike if position_after(move) == reached), None)


class Lineup:
    """A policy for each seat. Players whom a mapping leaves out play `greedy`."""

    def __init__(self, setup: Setup, policy: Policies = GREEDY) -> None:
        named = policy if isinstance(policy, Mapping) else dict.fromkeys(setup.players, policy)
        by_seat = {setup.seat(name): chosen for name, chosen in named.items()}
        policies = [by_seat.get(seat, GREEDY) for seat in range(len(setup.players))]
        self._setup, self._policy = setup, policy
        self.functions = {
            seat: _users_function(setup, chosen)
            for seat, chosen in enumerate(policies)
            if callable(chosen)
        }
        # The bot in a function's seat is never asked.
        self.bots = [bot_named(setup, GREEDY if callable(own) else str(own)) for own in policies]
        self.built_in = not self.functions
        self.names = names = [_name_of(chosen) for chosen in policies]
        if len(set(names)) == 1:
            self.name = names[0]
        else:
            pairs = zip(setup.players, names, strict=True)
            self.name = ", ".join(f"{player}={name}" for player, name in pairs)

    def __reduce__(self) -> tuple[object, ...]:
        return Lineup, (self._setup, self._policy)


def _name_of(policy: object) -> str:
    if isinstance(policy, str):
        return fold(policy)
    return getattr(policy, "__name__", "custom")
