"""Lets bots play a position on. A run's number and the seed give all its random numbers."""

from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.engine.bots import Bot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import NO_MOVE
from tablelog.domain.engine.state import NOBODY, State, Worlds

# Each round has streams of its own, so lines that parted earlier meet the same luck again.
_WORLD_STREAM: Final = 0
_CHANCE_STREAM: Final = 1
_CHOICE_STREAM: Final = 2
_STREAMS: Final = 3


class NoLegalMoveError(Exception):
    """Only a fault in a record leads here. Its argument is the round."""


@final
class Playouts:
    """Each method gives or changes the one state that the next run uses again."""

    def __init__(self, worlds: Worlds, bots: list[Bot], seed: i64) -> None:
        self._worlds = worlds
        self._bots = bots  # by seat
        self._seed = seed
        self._run: i64 = 0
        self.dice = Dice()
        self.moves_made: i64 = 0

    def start(self, run: i64) -> State:
        self._run = run
        self.dice.seed(self._seed, run, _WORLD_STREAM)
        return self._worlds.draw(self.dice)

    def deal(self, state: State) -> None:
        """Readies the open round, or else the next one, for its bots."""
        number = state.round + 1 if state.over else state.round
        self.dice.seed(self._seed, self._run, number * _STREAMS + _CHANCE_STREAM)
        state.deal(self.dice)
        self.dice.seed(self._seed, self._run, number * _STREAMS + _CHOICE_STREAM)

    def choice(self, state: State) -> i64:
        seat = state.decider()
        if seat == NOBODY:
            raise NoLegalMoveError(state.round)
        move = self._bots[seat].choose(state, seat, self.dice)
        if move == NO_MOVE:
            raise NoLegalMoveError(state.round)
        return move

    def play_round(self, state: State, decisions_made: i64 = 0) -> None:
        """The rest of the open round, or else the next one.

        With the count of the round's decisions so far, a run goes on as it did from the position
        before, if its bot chose there what was really played.
        """
        self.deal(state)
        for _ in range(decisions_made):
            self.dice.number()
        while not state.over:
            state.play(self.choice(state))
            self.moves_made += 1

    def to_the_rounds_end(self, run: i64, first_move: i64) -> State:
        """After `first_move`, unless that is NO_MOVE. A round that is over stays so."""
        state = self.start(run)
        if first_move != NO_MOVE:
            state.play(first_move)
        if not state.over:
            self.play_round(state)
        return state

    def final_scores(self, run: i64) -> list[int]:
        state = self.start(run)
        while not state.is_finished():
            self.play_round(state)
        return [state.score(seat) for seat in range(state.seats)]
