"""What a round brings each seat, found by letting a bot play some. It suits any edition."""

from math import sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.figures import Figures
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.engine.bots import Bot
from tablelog.domain.engine.moves import NO_MOVE
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.engine.state import OnlyWorld

_ROUNDS: Final[i64] = 1000
_LEAST_SPREAD: Final = 0.01  # an edition may let nobody score


def measure_round(figures: Figures, bot: Bot) -> None:
    """Sets their `round_points` and `round_spread`."""
    seats = figures.seats
    start = DivinareState(figures)
    start.open_round(1)
    playouts = Playouts(OnlyWorld(start), [bot] * seats, 0)
    totals = vec[i64]([0] * seats)
    squares: i64 = 0
    for run in range(_ROUNDS):
        end = playouts.to_the_rounds_end(run, NO_MOVE)
        for seat in range(seats):
            totals[seat] += end.score(seat)
            for other in range(seat):
                gap = end.score(seat) - end.score(other)
                squares += gap * gap
    for place in range(seats):
        seat = (figures.starters[1] + place) % seats
        figures.round_points[place] = float(totals[seat]) / float(_ROUNDS)
    spread = sqrt(float(squares) / float(_ROUNDS * seats * (seats - 1)))
    figures.round_spread = max(spread, _LEAST_SPREAD)
