"""What the others' tokens say of their cards: a token goes where its owner expects the count."""

from math import exp
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.movements import (
    DEAL,
    GIVE,
    NO_SPOT,
    PLAY,
    REPLACE,
    cards_of,
    kind_of,
    seat_of,
    spot_of,
)
from tablelog.domain.divinare.engine.sampling import draw_by_weight
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.engine.bots import Rater
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import Worlds

# The others are taken to play more loosely than `greedy`, and now and then anywhere at all.
_WAVER: Final = 0.2
_STRAY: Final = 0.02


@final
class LikelyWorlds(Worlds):
    """A sample of a seat's worlds, each weighed by how well it explains where the tokens went."""

    def __init__(
        self, state: DivinareState, seat: i64, rater: Rater, count: i64, seed: i64
    ) -> None:
        self._seat = seat
        self._rater = rater
        self._seed = seed
        self._blind = state.worlds_of(seat)
        self._replayed = state.copy()
        self._moves = Moves()
        self._dice = Dice()
        self.count = count
        self.weights = vec[float]([0.0] * count)
        self.final_counts = vec[i64]([0] * count)  # of each world, as a pile
        self._weight_up_to = vec[float]([0.0] * count)
        total = 0.0
        for number in range(count):
            world = self._world(number)
            self.weights[number] = self._weight(world) if _can_replay(world) else 1.0
            self.final_counts[number] = world.final_counts()
            total += self.weights[number]
            self._weight_up_to[number] = total

    def draw(self, dice: Dice) -> DivinareState:
        return self._world(draw_by_weight(self._weight_up_to, dice))

    def _world(self, number: i64) -> DivinareState:
        self._dice.seed(self._seed, number, 0)
        return self._blind.draw(self._dice)

    def _weight(self, world: DivinareState) -> float:
        state = self._replayed
        state.open_round(world.round)
        weight = 1.0
        for index in range(world.history.length):
            move = world.history.movements[index]
            kind, seat = kind_of(move), seat_of(move)
            if kind == DEAL:
                state.take_hand(seat, cards_of(move))
            elif kind == GIVE:
                state.play(move)
            elif kind == PLAY:
                if seat != self._seat:
                    weight *= self._chance_of_spot(state, move) + _STRAY
                state.play(move)
        return weight

    def _chance_of_spot(self, state: DivinareState, play: i64) -> float:
        """Once its player has picked the card."""
        moves = self._moves
        self._rater.rate(state, seat_of(play), moves, True)
        chosen, total = 0.0, 0.0
        for index in range(moves.count):
            if cards_of(moves.moves[index]) == cards_of(play):
                weight = exp(moves.ratings[index] / _WAVER)
                total += weight
                if moves.moves[index] == play:
                    chosen = weight
        return chosen / total if chosen else 0.0


def _can_replay(world: DivinareState) -> bool:
    """Holes and some faults leave a history that does not tell how the round went."""
    plays: i64 = 0
    for index in range(world.history.length):
        move = world.history.movements[index]
        if kind_of(move) == REPLACE:
            return False
        if kind_of(move) == PLAY and spot_of(move) != NO_SPOT:
            plays += 1
    return plays == world.played
