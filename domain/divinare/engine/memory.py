"""What each seat remembers: the cards that it gave away, and has not seen again."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.history import History
from tablelog.domain.divinare.engine.movements import ARRIVE, GIVE, PLAY, cards_of, kind_of, seat_of
from tablelog.domain.divinare.engine.piles import MOST_CARDS, named, without


@final
class Memory:
    """A card that may be the one given is taken to be it, so those that are `away` surely are."""

    def __init__(self, seats: i64) -> None:
        self._seats = seats
        self._reach: i64 = 0  # how many seats to the right a given card can have travelled
        self.away = vec[i64]([0] * seats)

    def clear(self) -> None:
        self._reach = 0
        for seat in range(self._seats):
            self.away[seat] = 0

    def copy_from(self, other: Memory) -> None:
        self._reach = other._reach
        for seat in range(self._seats):
            self.away[seat] = other.away[seat]

    def see_play(self, player: i64, card: i64) -> None:
        away, of_its_colour = self.away, card * MOST_CARDS
        giver = player
        for _ in range(self._reach):
            giver = giver + 1 if giver + 1 < self._seats else i64(0)
            if away[giver] & of_its_colour:
                away[giver] -= card

    def see_arrival(self, gifts: vec[i64]) -> None:
        may_come_round = self._reach == self._seats - 1
        for seat in range(self._seats):
            if may_come_round:
                self.away[seat] = without(self.away[seat], gifts[(seat + 1) % self._seats])
            self.away[seat] += named(gifts[seat])
        if not may_come_round:
            self._reach += 1

    def recall(self, history: History, gifts: vec[i64]) -> None:
        """Goes through a round from its start, and leaves the gifts that have not arrived."""
        self.clear()
        for seat in range(self._seats):
            gifts[seat] = 0
        for index in range(history.length):
            move = history.movements[index]
            if kind_of(move) == PLAY:
                self.see_play(seat_of(move), named(cards_of(move)))
            elif kind_of(move) == GIVE:
                gifts[seat_of(move)] = cards_of(move)
            elif kind_of(move) == ARRIVE:
                self.see_arrival(gifts)
                for seat in range(self._seats):
                    gifts[seat] = 0
