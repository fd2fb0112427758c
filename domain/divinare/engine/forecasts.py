"""The mean points of each spot, if the round's unseen cards are any of those that are left."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.boards import Boards
from tablelog.domain.divinare.engine.piles import COLOURS, count_of, size_of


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
class Forecast:
    """For one board."""

    def __init__(self, points: vec[float], ranked: vec[i64]) -> None:
        self.points = points  # by spot
        self.ranked = ranked  # the spots that a bot may go to, the best first


@final
class Forecasts:
    """Each is worked out when it is first asked for."""

    def __init__(self, deck: i64, plays: i64, boards: Boards) -> None:
        self._deck = deck
        self._plays = plays
        self._boards = boards
        size = plays + 1
        self._made: list[Forecast | None] = [None] * (COLOURS * size * size * size)

    def get(self, colour: i64, known: i64, all_known: i64, minimum: i64) -> Forecast:
        """By how many of the round's cards are known: of this colour, and in all."""
        most = self._plays
        if all_known > most or minimum > most:
            all_known, known, minimum = min(all_known, most), min(known, most), min(minimum, most)
        key = ((colour * (most + 1) + minimum) * (most + 1) + known) * (most + 1) + all_known
        forecast = self._made[key]
        if forecast is None:
            forecast = self._work_out(colour, known, all_known, minimum)
            self._made[key] = forecast
        return forecast

    def _work_out(self, colour: i64, known: i64, all_known: i64, minimum: i64) -> Forecast:
        boards = self._boards
        pool = size_of(self._deck) - all_known
        left = min(max(count_of(self._deck, colour) - known, 0), pool)
        points = vec[float]([0.0] * boards.spots)
        for more in range(left + 1):
            chance = chance_of_more(more, left, pool, self._plays - all_known)
            spot = boards.centre[colour]
            while chance and spot < boards.spots and boards.colour[spot] == colour:
                if known + more >= min(minimum, boards.number[spot]):
                    points[spot] += chance * float(boards.points(spot, known + more))
                spot += 1
        return Forecast(points, _ranked(points, boards.centre[colour], boards.stop[colour]))


def _ranked(points: vec[float], first: i64, stop: i64) -> vec[i64]:
    ranked = vec[i64]([0] * (stop - first))
    for spot in range(first, stop):
        place = spot - first
        while place > 0 and points[ranked[place - 1]] < points[spot]:
            ranked[place] = ranked[place - 1]
            place -= 1
        ranked[place] = spot
    return ranked
