"""The players of one game, and the names by which a line may call them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import fold

MOST_SEATS = 5


class Seats:
    def __init__(self, players: Sequence[str]) -> None:
        self.players = tuple(players)
        self.seats = _seats_by_key(self.players)  # by folded name, and by `p1` and so on

    def find_seat(self, name: str) -> int | None:
        return self.seats.get(fold(name))

    def seat(self, name: str) -> int:
        seat = self.find_seat(name)
        if seat is None:
            raise NotFoundError(unknown("player", name, self.players))
        return seat

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.players[seat]


@lru_cache(maxsize=256)
def _seats_by_key(players: tuple[str, ...]) -> dict[str, int]:
    seats = {f"p{seat + 1}": seat for seat in range(len(players))}
    for seat, name in enumerate(players):
        key = fold(name)
        if not key:
            raise TablelogError(f"player {seat + 1} has no name")
        if len(name) > limits.NAME_CHARACTERS:
            raise TablelogError(f"a name may have at most {limits.NAME_CHARACTERS} characters")
        if key != f"p{seat + 1}" and key in [f"p{n + 1}" for n in range(MOST_SEATS)]:
            raise TablelogError(f"'{name}' always names seat {key[1]}, not seat {seat + 1}")
        if seats.setdefault(key, seat) != seat:
            raise TablelogError(f"two players are both called '{name}'")
    return seats
