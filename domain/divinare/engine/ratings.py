"""Rates a seat's moves from the odds. It reads no hand or gift that the seat has not seen.

A board is worth a weighted sum of two things: the mean points of the seat's token, and those of
the best other spot that is free. The weights go by how many cards of that colour stay in the
hand, since each will move the token again, and by how many exchanges are still to come.
"""

from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.figures import Figures
from tablelog.domain.divinare.engine.forecasts import Forecast
from tablelog.domain.divinare.engine.movements import (
    NO_SPOT,
    PLAY,
    SPOT_SHIFT,
    cards_of,
    movement,
)
from tablelog.domain.divinare.engine.piles import COLOURS, count_of, one, size_of
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.divinare.engine.typical_round import measure_round
from tablelog.domain.engine.bots import Rater, RatingBot
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import State

WAVER: Final = 0.05  # that of `greedy`
_UNCERTAINTY: Final = 0.76  # in spreads of a round; it fits self-play at tables of 2 to 5

# The weights are in rows: those for plays and then those for gives, each by the exchanges to come
# (none, one, more). A row has these three for no card kept, one, and more; then `_FORCING`.
_TOKEN: Final[i64] = 0
_ELSEWHERE: Final[i64] = 1
_CONSTANT: Final[i64] = 2
_TERMS: Final[i64] = 3
_FORCING: Final[i64] = 9  # of the points that the receiver of a card loses by having to move
ROW: Final[i64] = 10
_STAGES: Final[i64] = 3
_MANY: Final[i64] = 2

_LARGEST_GIFT: Final[i64] = 12
_SPOTS_TRIED: Final[i64] = 2  # on each board, by a bot that does not rate every move


@final
class DivinareRater(Rater):
    def __init__(self, weights: list[float]) -> None:
        self._weights = vec[float](weights)
        self._by_cards_given = vec[float]([0.0] * (COLOURS * (_LARGEST_GIFT + 1)))
        # Of the board that was last surveyed.
        self._best_spot: i64 = NO_SPOT  # of those that no other token is on
        self._best = 0.0
        self._second = 0.0

    def rate(self, state: State, seat: i64, moves: Moves, every: bool) -> None:
        assert isinstance(state, DivinareState)
        moves.clear()
        if not state.may_decide(seat):
            return
        stage = min(state.figures.exchanges_after[state.played], _STAGES - 1)
        if state.givers:
            self._rate_gives(state, seat, moves, (_STAGES + stage) * ROW)
        else:
            self._rate_plays(state, seat, moves, stage * ROW, every)

    def _rate_plays(
        self, state: DivinareState, seat: i64, moves: Moves, weights: i64, every: bool
    ) -> None:
        boards = state.figures.boards
        hand, known = state.hands[seat], state.known_to(seat)
        all_known = size_of(known)
        for colour in range(COLOURS):
            held = count_of(hand, colour)
            if not held:
                continue
            token, centre = state.token(colour, seat), boards.centre[colour]
            forecast = self._survey(state, seat, colour, count_of(known, colour), all_known)
            now = self._worth(weights, token, forecast.points[token], held)
            play = movement(PLAY, seat, NO_SPOT, one(colour))
            tried: i64 = 0
            for spot in forecast.ranked:
                if spot != token and (spot == centre or not state.crowds[spot]):
                    after = self._worth(weights, spot, forecast.points[spot], held - 1)
                    moves.add_rated(play | spot << SPOT_SHIFT, after - now)
                    tried += 1
                    if tried == _SPOTS_TRIED and not every:
                        break

    def _rate_gives(self, state: DivinareState, seat: i64, moves: Moves, weights: i64) -> None:
        hand, known = state.hands[seat], state.known_to(seat)
        all_known = size_of(known)
        receiver = seat - 1 if seat else state.seats - 1
        by_cards_given = self._by_cards_given
        for colour in range(COLOURS):
            held = count_of(hand, colour)
            if not held:
                continue
            forecast = self._survey(state, seat, colour, count_of(known, colour), all_known)
            token = state.token(colour, seat)
            own, theirs = forecast.points[token], forecast.points[state.token(colour, receiver)]
            forcing = self._weights[weights + _FORCING] * (theirs - self._best)
            now = self._worth(weights, token, own, held)
            for given in range(1, min(held, state.gift_size) + 1):
                after = self._worth(weights, token, own, held - given)
                by_cards_given[given * COLOURS + colour] = after - now + forcing
        state.list_moves(seat, moves)
        for index in range(moves.count):
            gift = cards_of(moves.moves[index])
            rating = 0.0
            for colour in range(COLOURS):
                rating += by_cards_given[count_of(gift, colour) * COLOURS + colour]
            moves.ratings[index] = rating

    def _survey(
        self, state: DivinareState, seat: i64, colour: i64, known: i64, all_known: i64
    ) -> Forecast:
        boards, forecasts = state.figures.boards, state.figures.forecasts
        forecast = forecasts.get(colour, known, all_known, state.minimum(colour, seat))
        token, centre = state.token(colour, seat), boards.centre[colour]
        self._best_spot, self._second = NO_SPOT, 0.0
        for spot in forecast.ranked:
            if not state.crowds[spot] or spot in (token, centre):
                if self._best_spot != NO_SPOT:
                    self._second = forecast.points[spot]
                    break
                self._best_spot, self._best = spot, forecast.points[spot]
        return forecast

    def _worth(self, weights: i64, token: i64, points: float, kept: i64) -> float:
        """Of the surveyed board, with the token on a spot that has these mean points."""
        if kept >= _MANY:
            weights += _MANY * _TERMS
            elsewhere = self._best  # the token can leave a spot and come back
        else:
            weights += kept * _TERMS
            elsewhere = self._second if token == self._best_spot else self._best
        return (
            self._weights[weights + _TOKEN] * points
            + self._weights[weights + _ELSEWHERE] * elsewhere
            + self._weights[weights + _CONSTANT]
        )

    def expected_score(self, state: State, seat: i64) -> float:
        assert isinstance(state, DivinareState)
        figures = self._measured(state.figures)
        score = float(state.score(seat))
        for number in range(state.round + 1, state.last_round + 1):
            place = (seat + state.seats - figures.starters[number]) % state.seats
            score += figures.round_points[place]
        return score

    def uncertainty(self, state: State) -> float:
        assert isinstance(state, DivinareState)
        spread = self._measured(state.figures).round_spread
        return _UNCERTAINTY * spread * sqrt(float(state.last_round - state.round))

    def _measured(self, figures: Figures) -> Figures:
        if not figures.round_spread:
            measure_round(figures, RatingBot(self, WAVER))
        return figures
