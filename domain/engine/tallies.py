"""Sums over many runs to a round's end, from which a review takes its figures."""

from math import inf, sqrt
from typing import final

from mypy_extensions import i64

from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.engine.prospects import Prospects


@final
class Tally:
    def __init__(self) -> None:
        self.count: i64 = 0
        self._sum = 0.0
        self._sum_of_squares = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self._sum += value
        self._sum_of_squares += value * value

    def mean(self) -> float:
        return self._sum / float(self.count)

    def standard_error(self) -> float:
        if self.count < 2:
            return inf
        spread = max(self._sum_of_squares - self._sum * self.mean(), 0.0)
        return sqrt(spread / float(self.count - 1) / float(self.count))


@final
class Gain:
    """What a move brings its player, beyond another move in the same runs."""

    def __init__(self, move: i64) -> None:
        self.move = move
        self.points = Tally()
        self.wins = Tally()
        self.wins_without = Tally()  # the player's winning chances after that other move


@final
class Tallier:
    """Each tally goes on with runs that it has not had before."""

    def __init__(self, playouts: Playouts, prospects: Prospects) -> None:
        self._playouts = playouts
        self._prospects = prospects
        self._runs_made: i64 = 0

    def tally_gains(self, seat: i64, played: i64, gains: list[Gain], runs: i64) -> None:
        """Adds to what each of the moves gains over the one played."""
        prospects = self._prospects
        for run in range(self._runs_made, self._runs_made + runs):
            self._weigh(run, played)
            lead, win = prospects.lead(seat), prospects.wins[seat]
            for gain in gains:
                self._weigh(run, gain.move)
                gain.points.add(prospects.lead(seat) - lead)
                gain.wins.add(prospects.wins[seat] - win)
                gain.wins_without.add(win)
        self._runs_made += runs

    def _weigh(self, run: i64, first_move: i64) -> None:
        self._prospects.weigh_with_wins(self._playouts.to_the_rounds_end(run, first_move))
