"""How one board ends in the runs of one move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.divinare.engine.piles import count_of
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.engine.state import NOBODY


class Endings:
    """A share is of the runs, from 0 to 1."""

    def __init__(self, ends: Sequence[DivinareState], colour: int) -> None:
        seats = range(ends[0].seats)
        self._boards = ends[0].figures.boards
        self.runs = len(ends)
        self.counts = [count_of(end.counts, colour) for end in ends]
        minimums = [end.minimum(colour, NOBODY) for end in ends]
        self._cases = Counter(zip(self.counts, minimums, strict=True))
        # By seat, and then by run.
        self.spots = [[end.token(colour, seat) for end in ends] for seat in seats]
        self.points = [[end.board_points(colour, seat) for end in ends] for seat in seats]

    def mean(self, seat: int) -> float:
        return sum(self.points[seat]) / self.runs

    def share_on(self, seat: int, spot: int) -> float:
        return self.spots[seat].count(spot) / self.runs

    def share_exact(self, seat: int) -> float:
        numbers = [self._boards.number[spot] for spot in self.spots[seat]]
        return sum(map(int.__eq__, numbers, self.counts)) / self.runs

    # The rest is about a token that would stay on a spot, whoever ends there.

    def share_hit(self, spot: int) -> float:
        return self.counts.count(self._boards.number[spot]) / self.runs

    def share_scoring(self, spot: int) -> float:
        return sum(runs for points, runs in self._outcomes(spot) if points > 0) / self.runs

    def share_losing(self, spot: int) -> float:
        return sum(runs for points, runs in self._outcomes(spot) if points < 0) / self.runs

    def worth(self, spot: int) -> float:
        return sum(points * runs for points, runs in self._outcomes(spot)) / self.runs

    def _outcomes(self, spot: int) -> list[tuple[int, int]]:
        """The points, with the number of runs that give them."""
        number = self._boards.number[spot]
        return [
            (self._boards.points(spot, count), runs)
            for (count, minimum), runs in self._cases.items()
            if count >= min(minimum, number)
        ]
