"""Bots that decide at a glance. Each sees only what its seat sees."""

from abc import ABC, abstractmethod
from math import exp
from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import NO_MOVE, Moves
from tablelog.domain.engine.state import State

_HOPELESS: Final = 12.0  # wavers below the best, from where a move's chance is taken as none


class Bot(ABC):
    @abstractmethod
    def choose(self, state: State, seat: i64, dice: Dice) -> i64:
        """NO_MOVE if the seat has none. The state is left as it was.

        It takes one number from the dice, so that two lines of play stay on the same numbers.
        """


class Rater(ABC):
    """A game's own knowledge of what is good."""

    @abstractmethod
    def rate(self, state: State, seat: i64, moves: Moves, every: bool) -> None:
        """Fills the list with legal moves and their worth in points, by what the seat sees.

        Unless `every` one is asked for, moves that a bot would not make may be left out.
        """

    @abstractmethod
    def expected_score(self, state: State, seat: i64) -> float:
        """At the end of any round but the last: the total that the seat can expect to end on."""

    @abstractmethod
    def uncertainty(self, state: State) -> float:
        """At the same point: the lead in expected score that makes a win e times as likely."""


@final
class RandomBot(Bot):
    def __init__(self) -> None:
        self._moves = Moves()

    def choose(self, state: State, seat: i64, dice: Dice) -> i64:
        moves = self._moves
        state.list_moves(seat, moves)
        if moves.count == 0:
            return NO_MOVE
        return moves.moves[dice.below(moves.count)]


@final
class RatingBot(Bot):
    """Picks among close moves by chance, or known cards would give the same game each time."""

    def __init__(self, rater: Rater, waver: float) -> None:
        self.rater = rater
        self._waver = waver  # a move rated this much lower is played e times less often
        self._moves = Moves()

    def choose(self, state: State, seat: i64, dice: Dice) -> i64:
        moves = self._moves
        self.rater.rate(state, seat, moves, False)
        if moves.count == 0:
            return NO_MOVE
        ratings = moves.ratings
        best = ratings[0]
        for index in range(moves.count):
            if ratings[index] > best:
                best = ratings[index]
        # Each rating gives way to the sum of the weights up to it.
        total = 0.0
        for index in range(moves.count):
            behind = (best - ratings[index]) / self._waver
            if behind < _HOPELESS:
                total += exp(-behind)
            ratings[index] = total
        drawn = dice.fraction() * total
        for index in range(moves.count):
            if drawn < ratings[index]:
                return moves.moves[index]
        return moves.moves[moves.count - 1]
