"""The movements of one round's cards, in order."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.movements import (
    ARRIVE,
    GIVE,
    PLAY,
    REPLACE,
    cards_of,
    kind_of,
    seat_of,
    with_cards,
)
from tablelog.domain.divinare.engine.piles import face_down


@final
class History:
    def __init__(self, room: i64) -> None:
        self.length: i64 = 0
        self.movements = vec[i64]([0] * room)

    def add(self, movement: i64) -> None:
        self.movements[self.length] = movement
        self.length += 1

    def copy_from(self, other: History) -> None:
        self.length = other.length
        for index in range(other.length):
            self.movements[index] = other.movements[index]

    def seen_by(self, seat: i64, seats: i64) -> History:
        """With blanks for the cards that the seat has not seen. Nobody sees another's fault."""
        arrived = self.length
        while arrived > 0 and kind_of(self.movements[arrived - 1]) != ARRIVE:
            arrived -= 1
        seen = History(len(self.movements))
        for index in range(self.length):
            move = self.movements[index]
            kind, mover = kind_of(move), seat_of(move)
            is_received = kind == GIVE and mover == (seat + 1) % seats and index < arrived
            if mover == seat or kind == PLAY or is_received:
                seen.add(move)
            elif kind != REPLACE:
                seen.add(with_cards(move, face_down(cards_of(move))))
        return seen
