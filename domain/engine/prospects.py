"""How the players stand at a round's end, in points and in winning chances."""

from math import exp
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.bots import Rater
from tablelog.domain.engine.state import State

# At the game's end the highest total wins, and equal ones share the win.
_NO_UNCERTAINTY: Final = 1e-6


@final
class Prospects:
    """`weigh` a state, and then read the figures."""

    def __init__(self, rater: Rater, seats: i64) -> None:
        self._rater = rater
        self._seats = seats
        self.scores = vec[float]([0.0] * seats)  # expected at the game's end
        self.penalties = vec[float]([0.0] * seats)  # points that count only for who wins
        self.wins = vec[float]([0.0] * seats)

    def weigh(self, state: State) -> None:
        for seat in range(self._seats):
            if state.is_finished():
                self.scores[seat] = float(state.score(seat))
            else:
                self.scores[seat] = self._rater.expected_score(state, seat)

    def weigh_with_wins(self, state: State) -> None:
        self.weigh(state)
        uncertainty = _NO_UNCERTAINTY
        if not state.is_finished():
            uncertainty = max(self._rater.uncertainty(state), _NO_UNCERTAINTY)
        wins = self.wins
        best = self.scores[0] + self.penalties[0]
        for seat in range(self._seats):
            wins[seat] = self.scores[seat] + self.penalties[seat]
            best = max(best, wins[seat])
        total = 0.0
        for seat in range(self._seats):
            wins[seat] = exp((wins[seat] - best) / uncertainty)
            total += wins[seat]
        for seat in range(self._seats):
            wins[seat] /= total

    def lead(self, seat: i64) -> float:
        """The seat's points, less the others' average."""
        others = 0.0
        for other in range(self._seats):
            if other != seat:
                others += self.scores[other]
        return self.scores[seat] - others / float(self._seats - 1)
