"""Where a `repay` ruling takes effect: the player makes good a wrong payment."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Repay
from tablelog.domain.referee.run_state import RunState
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import WrongSum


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


class WrongSums(NamedTuple):
    """The wrong payments of a game so far, and what rulings have done about them."""

    unsettled: Mapping[Ref | None, tuple[int, WrongSum]] = {}  # by step, with its seat
    repayments: Mapping[int, Repayment] = {}  # by ruling

    def with_unsettled(self, ref: Ref | None, seat: int, wrong: WrongSum) -> WrongSums:
        return self._replace(unsettled={**self.unsettled, ref: (seat, wrong)})

    def repay(self, run: RunState, ruling: Repay, number: int, effects: Effects) -> WrongSums:
        """Moves the money on the run's table, if nothing stands in the way."""
        unsettled = dict(self.unsettled)
        if ruling.target in unsettled:
            seat, wrong = unsettled[ruling.target]
            done = _repayment(run, ruling, seat, wrong, effects)
        else:
            done = Repayment(obstacle=Obstacle.NO_WRONG_SUM)
        if done.obstacle is None:
            del unsettled[ruling.target]
        return WrongSums(unsettled, {**self.repayments, number: done})


def _repayment(
    run: RunState, ruling: Repay, seat: int, wrong: WrongSum, effects: Effects
) -> Repayment:
    if run.finished or run.rounds.closed:
        return Repayment(seat, wrong, obstacle=Obstacle.GAME_OVER)
    due = wrong.due.exact if ruling.due is None else ruling.due
    if due is None:
        return Repayment(seat, wrong, obstacle=Obstacle.DUE_UNKNOWN)
    if not wrong.due.allows(due):
        return Repayment(seat, wrong, obstacle=Obstacle.DUE_IMPOSSIBLE)
    amount = wrong.owed(due)
    has = run.rules.effects.repay(run.table, seat, amount, effects)
    if has is not None:
        return Repayment(seat, wrong, amount, Obstacle.NO_MONEY, has)
    return Repayment(seat, wrong, amount)
