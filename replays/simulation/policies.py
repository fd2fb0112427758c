"""Who decides for each seat in a playout: `random`, `greedy`, or a user's function."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import accumulate
from math import exp
from random import Random

from tablelog.domain.data import Json
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.lines import Step
from tablelog.domain.notation.lines import read_typed
from tablelog.domain.rules.play import Table
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import nearest, unknown
from tablelog.domain.text.typed import fold
from tablelog.replays.moves import Move, as_moves
from tablelog.replays.position import Position

GREEDY = "greedy"

Policy = str | Callable[[Json, list[Move]], Move | str]
Policies = Policy | Mapping[str, Policy]
# Takes a table and a seat. Gives None if that seat has no legal move.
Chooser = Callable[[Table, int, Random], Step | None]


class PolicyError(TablelogError):
    """A policy raised, or returned no legal move. `position` is where it had to decide."""

    code = "policy"

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.position = position


def _legal(setup: Setup, table: Table, seat: int) -> list[Step]:
    return [step for step in setup.rules.moves.legal(table, True) if step.seat == seat]


# Both bots take one random number a decision, so two lines of play stay on the same numbers.
def _random(setup: Setup) -> Chooser:
    def choose(table: Table, seat: int, luck: Random) -> Step | None:
        steps = _legal(setup, table, seat)
        return steps[int(luck.random() * len(steps))] if steps else None

    return choose


def _greedy(setup: Setup) -> Chooser:
    bot = setup.rules.bot

    def choose(table: Table, seat: int, luck: Random) -> Step | None:
        """It wavers between close moves: else known cards would give one game over and over."""
        rated = bot.rate(table, seat, False)
        if not rated:
            return None
        best, waver = max([worth for worth, _ in rated]), bot.WAVER
        bounds = list(accumulate([exp((worth - best) / waver) for worth, _ in rated]))
        return rated[bisect(bounds, luck.random() * bounds[-1], hi=len(rated) - 1)][1]

    return choose


BUILT_IN = {GREEDY: _greedy, "random": _random}


def _own(setup: Setup, policy: Callable[[Json, list[Move]], Move | str]) -> Chooser:
    def choose(table: Table, seat: int, _: Random) -> Step | None:
        if not (legal := _legal(setup, table, seat)):
            return None
        moves = as_moves(setup, table.copy(), legal)
        steps = {move.text: step for move, step in zip(moves, legal, strict=True)}
        view = setup.rules.view.state(table, seat)
        try:
            answer = policy(view, moves)
        except Exception as error:
            raise PolicyError(f"raised {error!r}") from error
        line = str(answer)
        if step := steps.get(line) or _respelt(setup, table, seat, line):
            return step
        hint = "; ".join(nearest(line, steps, 3))
        raise PolicyError(f"returned {line!r}, which is not a legal move (the nearest: {hint})")

    return choose


def _respelt(setup: Setup, table: Table, seat: int, line: str) -> Step | None:
    """A legal move that is written in other than its canonical form."""
    with suppress(TablelogError):
        step = read_typed(setup, line).event
        if isinstance(step, Step) and not step.CHANCE and step.seat == seat:
            setup.rules.bot.facing(table, step)  # refuses a `?` for a card
            return None if setup.rules.legality.check(table, step, True) else step
    return None


class Lineup:
    """A policy for each seat. Players whom a mapping leaves out play `greedy`."""

    def __init__(self, setup: Setup, policy: Policies = GREEDY) -> None:
        named = policy if isinstance(policy, Mapping) else dict.fromkeys(setup.players, policy)
        by_seat = {setup.seat(name): chosen for name, chosen in named.items()}
        policies = [by_seat.get(seat, GREEDY) for seat in range(len(setup.players))]
        self.choosers = [_chooser(setup, chosen) for chosen in policies]
        self.built_in = all(isinstance(chosen, str) for chosen in policies)
        names = [
            fold(chosen) if isinstance(chosen, str) else getattr(chosen, "__name__", "custom")
            for chosen in policies
        ]
        mixed = ", ".join(f"{p}={name}" for p, name in zip(setup.players, names, strict=True))
        self.name: str = names[0] if len(set(names)) == 1 else mixed


def _chooser(setup: Setup, policy: Policy) -> Chooser:
    if callable(policy):
        return _own(setup, policy)
    if fold(str(policy)) not in BUILT_IN:
        raise NotFoundError(unknown("policy", str(policy), BUILT_IN))
    return BUILT_IN[fold(policy)](setup)
