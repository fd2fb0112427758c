"""The bot that looks ahead, over the ways in which the cards that it cannot see may lie."""

from typing import final

from mypy_extensions import i64

from tablelog.domain.engine.bots import Bot, Rater
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import NO_MOVE, Moves
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.engine.prospects import Prospects
from tablelog.domain.engine.state import State, Worlds


@final
class SearchBot(Bot):
    """Plays its likeliest moves out to the round's end, and drops the worse half again and again.

    `budget` is the number of playouts for one decision. `bots` play them, by seat.
    """

    def __init__(self, rater: Rater, bots: list[Bot], candidates: i64, budget: i64) -> None:
        self._rater = rater
        self._bots = bots
        self._candidates = candidates
        self._budget = budget
        self._moves = Moves()
        self._prospects = Prospects(rater, len(bots))

    def choose(self, state: State, seat: i64, dice: Dice) -> i64:
        seed = dice.number()
        moves = self._moves
        self._rater.rate(state, seat, moves, True)
        if moves.count == 0:
            return NO_MOVE
        moves.keep_best(self._candidates)
        if moves.count == 1:
            return moves.moves[0]
        return self.best_of(moves, state.worlds_of(seat), seat, seed)

    def best_of(self, moves: Moves, worlds: Worlds, seat: i64, seed: i64) -> i64:
        """Of one or more of the seat's moves. The list is written over."""
        if moves.count == 1:
            return moves.moves[0]
        playouts = Playouts(worlds, self._bots, seed)
        per_heat = self._budget // _halvings(moves.count)
        for index in range(moves.count):
            moves.ratings[index] = 0.0
        done: i64 = 0
        while moves.count > 1:
            stop = done + max(per_heat // moves.count, 1)
            for index in range(moves.count):
                for run in range(done, stop):
                    self._prospects.weigh(playouts.to_the_rounds_end(run, moves.moves[index]))
                    moves.ratings[index] += self._prospects.lead(seat)
            done = stop
            moves.keep_best((moves.count + 1) // 2)
        return moves.moves[0]


def _halvings(count: i64) -> i64:
    halvings: i64 = 0
    while count > 1:
        count = (count + 1) // 2
        halvings += 1
    return halvings
