"""Divinare's `search`: it reads the others' tokens, and plays its likeliest moves out."""

from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.divinare.engine.inference import LikelyWorlds
from tablelog.domain.divinare.engine.movements import spot_of
from tablelog.domain.divinare.engine.piles import COLOURS, count_of
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.engine.bots import Bot, Rater
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import NO_MOVE, Moves
from tablelog.domain.engine.search import SearchBot
from tablelog.domain.engine.state import State

_GIFTS_TRIED: Final[i64] = 8
_SPOTS_TRIED: Final[i64] = 2  # on each board


@final
class DivinareSearch(Bot):
    """For one decision it weighs so many `worlds`, and `bots` play so many `playouts` in them."""

    def __init__(self, rater: Rater, bots: list[Bot], worlds: i64, playouts: i64) -> None:
        self._rater = rater
        self._worlds = worlds
        self._search = SearchBot(rater, bots, _GIFTS_TRIED, playouts)
        self._legal = Moves()
        self._on_one_board = Moves()
        self._plays = Moves()

    def choose(self, state: State, seat: i64, dice: Dice) -> i64:
        assert isinstance(state, DivinareState)
        seed = dice.number()
        moves = self._legal
        self._rater.rate(state, seat, moves, True)
        if moves.count == 0:
            return NO_MOVE
        if moves.count == 1:
            return moves.moves[0]
        worlds = LikelyWorlds(state, seat, self._rater, self._worlds, seed)
        if state.givers:
            moves.keep_best(_GIFTS_TRIED)
        else:
            moves = self._likeliest_plays(state, seat, worlds)
        return self._search.best_of(moves, worlds, seat, seed + 1)

    def _likeliest_plays(self, state: DivinareState, seat: i64, worlds: LikelyWorlds) -> Moves:
        boards, board = state.figures.boards, self._on_one_board
        self._plays.clear()
        for colour in range(COLOURS):
            board.clear()
            minimum = state.minimum(colour, seat)
            for index in range(self._legal.count):
                play = self._legal.moves[index]
                spot = spot_of(play)
                if boards.colour[spot] == colour:
                    points = 0.0
                    for world in range(worlds.count):
                        count = count_of(worlds.final_counts[world], colour)
                        if count >= min(minimum, boards.number[spot]):
                            points += worlds.weights[world] * float(boards.points(spot, count))
                    board.add_rated(play, points)
            board.keep_best(_SPOTS_TRIED)
            for index in range(board.count):
                self._plays.add(board.moves[index])
        return self._plays
