"""A list of moves that is used again. Each game packs a move into one integer, never negative."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

NO_MOVE: Final = -1
_FIRST_SIZE: Final = 64


@final
class Moves:
    def __init__(self) -> None:
        self.count: i64 = 0
        self.moves = vec[i64]([0] * _FIRST_SIZE)
        self.ratings = vec[float]([0.0] * _FIRST_SIZE)  # in points, once a bot has rated them

    def clear(self) -> None:
        self.count = 0

    def add(self, move: i64) -> None:
        if self.count == len(self.moves):
            self._grow()
        self.moves[self.count] = move
        self.count += 1

    def make_room(self, count: i64) -> None:
        """For a game that writes so many moves itself, which saves a plain engine the calls."""
        while len(self.moves) < count:
            self._grow()

    def add_rated(self, move: i64, rating: float) -> None:
        self.add(move)
        self.ratings[self.count - 1] = rating

    def keep_best(self, most: i64) -> None:
        """Keeps so many of the best-rated moves, the best first."""
        moves, ratings = self.moves, self.ratings
        kept = min(most, self.count)
        for place in range(kept):
            best = place
            for index in range(place + 1, self.count):
                if ratings[index] > ratings[best]:
                    best = index
            moves[place], moves[best] = moves[best], moves[place]
            ratings[place], ratings[best] = ratings[best], ratings[place]
        self.count = kept

    def as_list(self) -> list[int]:
        return [self.moves[index] for index in range(self.count)]

    def _grow(self) -> None:
        size = len(self.moves)
        self.moves = extend(self.moves, [0] * size)
        self.ratings = extend(self.ratings, [0.0] * size)
