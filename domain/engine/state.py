"""What playouts need of a game. Each game's engine has one final class for each of these."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Final

from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves

NOBODY: Final = -1


class State(ABC):
    """A position in which every card is known. It is changed in place."""

    def __init__(self, seats: i64, last_round: i64) -> None:
        self.seats = seats
        self.last_round = last_round
        self.round: i64 = 0
        self.over = True  # no round is open

    def is_finished(self) -> bool:
        return self.over and self.round >= self.last_round

    @abstractmethod
    def copy(self) -> State: ...

    @abstractmethod
    def copy_from(self, other: State) -> None:
        """Becomes like another state of the same game and edition, and allocates nothing."""

    @abstractmethod
    def deal(self, dice: Dice) -> None:
        """Opens the next round if none is open, and brings whatever chance still owes it.

        Recorded chance steps come again as far as they fit. The rest is drawn from what is left.
        """

    @abstractmethod
    def decider(self) -> i64:
        """Of several who choose at once, the first. NOBODY if chance is due or no round is open."""

    @abstractmethod
    def list_moves(self, seat: i64, moves: Moves) -> None:
        """Clears the list, and writes each legal move of a seat that may decide now into it."""

    @abstractmethod
    def play(self, move: i64) -> None:
        """A legal move, which says whose it is. The round's last one scores the round."""

    @abstractmethod
    def score(self, seat: i64) -> i64:
        """The total so far, with the end scoring once the game is finished."""

    @abstractmethod
    def worlds_of(self, seat: i64) -> Worlds:
        """The ways in which this state may be, by what one seat knows.

        Nothing that the seat has not seen may show in them, nor any recorded chance to come.
        """


class Worlds(ABC):
    """The states that a position may be, where some of its cards are not known."""

    @abstractmethod
    def draw(self, dice: Dice) -> State:
        """One of them, by its chance. The caller may change it, and the next draw uses it again."""


class OnlyWorld(Worlds):
    """A position with nothing hidden."""

    def __init__(self, state: State) -> None:
        self._known = state
        self._drawn = state.copy()

    def draw(self, dice: Dice) -> State:
        self._drawn.copy_from(self._known)
        return self._drawn
