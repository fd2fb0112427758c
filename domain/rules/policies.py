"""The built-in policies. Each sees only what its seat sees."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import exp
from random import Random

from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.rules.play import Table
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold

GREEDY, PLANNER = "greedy", "planner"

# Takes a table and a seat. Gives None if that seat has no legal move.
Chooser = Callable[[Table, int, Random], StepEvent | None]
_Rate = Callable[[Table, int, bool], Sequence[tuple[float, StepEvent]]]


def own_moves(setup: Setup, table: Table, seat: int) -> list[StepEvent]:
    return [step for step in setup.rules.moves.legal(table, True) if step.seat == seat]


# All bots take one random number a decision, so two lines of play stay on the same numbers.
def _random(setup: Setup) -> Chooser:
    def choose(table: Table, seat: int, luck: Random) -> StepEvent | None:
        steps = own_moves(setup, table, seat)
        return steps[int(luck.random() * len(steps))] if steps else None

    return choose


def _weighted_by_rating(rate: _Rate, waver: float) -> Chooser:
    def choose(table: Table, seat: int, luck: Random) -> StepEvent | None:
        """Close moves are chosen by chance, or known cards would give the same game each time."""
        rated = rate(table, seat, False)
        if not rated:
            return None
        best = max([worth for worth, _ in rated])
        bounds = list(accumulate([exp((worth - best) / waver) for worth, _ in rated]))
        return rated[bisect(bounds, luck.random() * bounds[-1], hi=len(rated) - 1)][1]

    return choose


_BUILT_IN: dict[str, Callable[[Setup], Chooser]] = {
    PLANNER: lambda setup: _weighted_by_rating(setup.rules.bot.plan, setup.rules.bot.PLANNED_WAVER),
    GREEDY: lambda setup: _weighted_by_rating(setup.rules.bot.rate, setup.rules.bot.WAVER),
    "random": _random,
}


def built_in(setup: Setup, name: str) -> Chooser:
    if fold(name) not in _BUILT_IN:
        problem = Message("unknown policy '{policy}'", policy=name[:80])
        raise NotFoundError(unknown_word(problem, name, _BUILT_IN))
    return _BUILT_IN[fold(name)](setup)
