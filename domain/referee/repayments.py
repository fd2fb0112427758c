"""A wrong payment that a ruling has the player make good."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, NamedTuple

from tablelog.domain.events.rulings import Repay
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import WrongSum
from tablelog.domain.rules.game import AnyRules


class Obstacle(Enum):
    NO_WRONG_SUM = auto()
    GAME_OVER = auto()
    DUE_UNKNOWN = auto()
    DUE_IMPOSSIBLE = auto()
    NO_MONEY = auto()


class Repayment(NamedTuple):
    seat: int = 0
    wrong: WrongSum | None = None
    amount: int = 0  # what the player pays; negative for what they get
    obstacle: Obstacle | None = None  # why nothing changed hands
    has: int = 0  # the most that a player has who cannot pay


def repay(
    rules: AnyRules, table: Any, ruling: Repay, seat: int, wrong: WrongSum, effects: Effects
) -> Repayment:
    due = wrong.due.exact if ruling.due is None else ruling.due
    if due is None:
        return Repayment(seat, wrong, obstacle=Obstacle.DUE_UNKNOWN)
    if not wrong.due.allows(due):
        return Repayment(seat, wrong, obstacle=Obstacle.DUE_IMPOSSIBLE)
    amount = wrong.owed(due)
    has = rules.effects.repay(table, seat, amount, effects)
    if has is not None:
        return Repayment(seat, wrong, amount, Obstacle.NO_MONEY, has)
    return Repayment(seat, wrong, amount)
