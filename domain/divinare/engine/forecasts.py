"""The mean points of each spot, if the round's unseen cards are any of those that are left."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.boards import Boards
from tablelog.domain.divinare.engine.piles import COLOURS, count_of, size_of

_NOT_YET: Final[i64] = -1


def chance_of_more(more: i64, of_colour: i64, pool: i64, drawn: i64) -> float:
    """That exactly so many of a colour come when cards are drawn from a pool."""
    if more < 0 or more > of_colour or more > drawn or drawn > pool:
        return 0.0
    return _ways(of_colour, more) * _ways(pool - of_colour, drawn - more) / _ways(pool, drawn)


def _ways(cards: i64, chosen: i64) -> float:
    if chosen > cards:
        return 0.0
    ways = 1.0
    for taken in range(chosen):
        ways = ways * float(cards - taken) / float(taken + 1)
    return ways


@final
class Forecasts:
    """Each row of `points` is worked out when it is first asked for."""

    def __init__(self, deck: i64, plays: i64, boards: Boards) -> None:
        self._deck = deck
        self._plays = plays
        self._boards = boards
        self._rows = vec[i64]([_NOT_YET] * (COLOURS * (plays + 1) * (plays + 1) * (plays + 1)))
        self.points = vec[float]()
        self.ranked = vec[i64]()  # a row has the spots that a bot may go to, the best first

    def row(self, colour: i64, known: i64, all_known: i64, minimum: i64) -> i64:
        """Add one of the board's spots to it, for an index of `points`."""
        most = self._plays
        all_known = min(all_known, most)
        known = min(known, all_known)
        minimum = min(minimum, most)
        key = ((colour * (most + 1) + minimum) * (most + 1) + known) * (most + 1) + all_known
        if self._rows[key] == _NOT_YET:
            self._rows[key] = self._new_row(colour, known, all_known, minimum)
        return self._rows[key] - self._boards.centre[colour]

    def _new_row(self, colour: i64, known: i64, all_known: i64, minimum: i64) -> i64:
        boards = self._boards
        pool = size_of(self._deck) - all_known
        left = min(max(count_of(self._deck, colour) - known, 0), pool)
        chances = [
            chance_of_more(more, left, pool, self._plays - all_known) for more in range(left + 1)
        ]
        row = len(self.points)
        spot = boards.centre[colour]
        while spot < boards.spots and boards.colour[spot] == colour:
            mean = 0.0
            for more in range(left + 1):
                if known + more >= min(minimum, boards.number[spot]):
                    mean += chances[more] * float(boards.points(spot, known + more))
            self.points = append(self.points, mean)
            self.ranked = append(self.ranked, spot)
            spot += 1
        self._rank(row - boards.centre[colour], boards.centre[colour], boards.stop[colour])
        return row

    def _rank(self, row: i64, first: i64, stop: i64) -> None:
        points, ranked = self.points, self.ranked
        for spot in range(first, stop):
            place = row + spot
            while place > row + first and points[row + ranked[place - 1]] < points[row + spot]:
                ranked[place] = ranked[place - 1]
                place -= 1
            ranked[place] = spot
