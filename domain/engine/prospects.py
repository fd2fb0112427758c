"""How the players stand at a round's end, in points and in winning chances."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.bots import Rater
from tablelog.domain.engine.state import State


@final
class Prospects:
    """`weigh` a state, and then read the figures."""

    def __init__(self, rater: Rater, seats: i64) -> None:
        self._rater = rater
        self._seats = seats
        self.scores = vec[float]([0.0] * seats)  # expected at the game's end

    def weigh(self, state: State) -> None:
        for seat in range(self._seats):
            if state.is_finished():
                self.scores[seat] = float(state.score(seat))
            else:
                self.scores[seat] = self._rater.expected_score(state, seat)

    def lead(self, seat: i64) -> float:
        """The seat's points, less the others' average."""
        others = 0.0
        for other in range(self._seats):
            if other != seat:
                others += self.scores[other]
        return self.scores[seat] - others / float(self._seats - 1)
