"""The built-in policies, which are the engine's bots. Each sees only what its seat sees."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from tablelog.domain.engine.bots import Bot, RandomBot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import NO_MOVE
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.rules.play import Table
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold

GREEDY = "greedy"
_SEED_BITS = 60

# Takes a table and a seat. Gives None if that seat has no legal move.
Chooser = Callable[[Table, int, Random], StepEvent | None]

_BUILT_IN: dict[str, Callable[[Setup], Bot]] = {
    "search": lambda setup: setup.rules.bots.search(setup),
    "planner": lambda setup: setup.rules.bots.planner(setup),
    GREEDY: lambda setup: setup.rules.bots.greedy(setup),
    "random": lambda _: RandomBot(),
}


def engine_seed(seed: object) -> int:
    """One that the engine's dice take, for a seed of any size or kind."""
    return Random(str(seed)).getrandbits(_SEED_BITS)


def dice_from(luck: Random) -> Dice:
    return Dice(luck.getrandbits(_SEED_BITS))


def bot_named(setup: Setup, name: str) -> Bot:
    if fold(name) not in _BUILT_IN:
        problem = Message("unknown policy '{policy}'", policy=name[:80])
        raise NotFoundError(unknown_word(problem, name, _BUILT_IN))
    return _BUILT_IN[fold(name)](setup)


def built_in(setup: Setup, name: str) -> Chooser:
    """For single moves at a referee's table. Unknown cards are drawn anew for each move."""
    bot, bridge = bot_named(setup, name), setup.rules.bridge

    def choose(table: Table, seat: int, luck: Random) -> StepEvent | None:
        state = bridge.worlds(table, {}).draw(dice_from(luck))
        move = bot.choose(state, seat, dice_from(luck))
        return None if move == NO_MOVE else bridge.step_of(state, move)

    return choose
