"""What a game is played by: the edition's figures for one table size, and the options."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.boards import Boards
from tablelog.domain.divinare.engine.forecasts import Forecasts


@final
class Figures:
    def __init__(
        self, deck: i64, boards: Boards, seats: i64, starters: list[int], gift_sizes: list[int]
    ) -> None:
        self.deck = deck
        self.boards = boards
        self.seats = seats
        self.rounds: i64 = len(starters) - 1
        self.starters = vec[i64](starters)  # by round, from 0
        self.plays: i64 = len(gift_sizes)  # in a round
        self.hand = self.plays // seats
        self.gift_sizes = vec[i64](gift_sizes)  # by the cards played; 0 where there is no exchange
        self.exchanges_after = vec[i64]([0] * self.plays)  # by the cards played
        exchanges: i64 = 0
        for played in range(self.plays - 1, -1, -1):
            self.exchanges_after[played] = exchanges
            if self.gift_sizes[played]:
                exchanges += 1
        movements = seats + self.plays + exchanges * (seats + 1)
        self.most_movements = 2 * movements  # a fault can put a REPLACE before each

        # What the bots work out when they first need it.
        self.forecasts = Forecasts(deck, self.plays, boards)
        self.round_points = vec[float]([0.0] * seats)  # the mean, by place in the order of play
        self.round_spread = 0.0  # their standard deviation, without the luck that all seats share
