"""Rates a seat's moves from the odds. It reads no hand or gift that the seat has not seen."""

from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.movements import GIVE, cards_of, kind_of, spot_of
from tablelog.domain.divinare.engine.piles import COLOURS, count_of, size_of
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.engine.bots import Rater
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import State

_STILL_FREE: Final = 0.55  # how much of a space's worth is left once others may have taken it


@final
class DivinareRater(Rater):
    def __init__(self) -> None:
        self._stays = vec[float]([0.85, 0.55, 0.3, 1.0, 0.0, 0.0])
        self._later = vec[float]([0.0, 0.3, 0.1])
        self._rows = vec[i64]([0] * COLOURS)
        self._best_spots = vec[i64]([0] * COLOURS)
        self._best = vec[float]([0.0] * COLOURS)
        self._second = vec[float]([0.0] * COLOURS)

    def rate(self, state: State, seat: i64, moves: Moves, every: bool) -> None:
        assert isinstance(state, DivinareState)
        state.list_moves(seat, moves)
        hand = state.hands[seat]
        known = state.counts + hand + state.memory.away[seat]
        for colour in range(COLOURS):
            if count_of(hand, colour):
                self._survey(state, seat, colour, known)
        for index in range(moves.count):
            move = moves.moves[index]
            rating = 0.0
            for colour in range(COLOURS):
                held, spent = count_of(hand, colour), count_of(cards_of(move), colour)
                if spent:
                    token = state.token(colour, seat)
                    after = token if kind_of(move) == GIVE else spot_of(move)
                    rating += self._worth(state, colour, after, held - spent)
                    rating -= self._worth(state, colour, token, held)
            moves.ratings[index] = rating

    def _survey(self, state: DivinareState, seat: i64, colour: i64, known: i64) -> None:
        boards, forecasts = state.figures.boards, state.figures.forecasts
        minimum = state.minimum(colour, seat)
        row = forecasts.row(colour, count_of(known, colour), size_of(known), minimum)
        best_spot, best, second = boards.centre[colour], 0.0, 0.0
        for spot in range(best_spot + 1, boards.stop[colour]):
            if not state.crowds[spot] or spot == state.token(colour, seat):
                points = forecasts.points[row + spot]
                if points > best:
                    best_spot, best, second = spot, points, best
                elif points > second:
                    second = points
        self._rows[colour], self._best_spots[colour] = row, best_spot
        self._best[colour], self._second[colour] = best, second

    def _worth(self, state: DivinareState, colour: i64, token: i64, cards: i64) -> float:
        cards = min(cards, 2)
        elsewhere = self._best[colour]
        if token == self._best_spots[colour] and cards < 2:
            elsewhere = self._second[colour]
        stays = self._stays[cards if state.played < state.figures.last_exchange else cards + 3]
        points = state.figures.forecasts.points[self._rows[colour] + token]
        return stays * points + (1.0 - stays) * elsewhere * _STILL_FREE + self._later[cards]

    def expected_score(self, state: State, seat: i64) -> float:
        return float(state.score(seat) + 4 * (state.last_round - state.round))

    def uncertainty(self, state: State) -> float:
        return 2.7 * sqrt(float(state.last_round - state.round))
