"""The players of one game, and the names by which a line may call them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.text.phrases import listed, unknown
from tablelog.domain.text.typed import fold

MOST_SEATS = 5


class Seats:
    def __init__(self, players: Sequence[str]) -> None:
        self.players = tuple(players)
        self.seats = _seats_by_key(self.players)  # by folded name, and by `p1` and so on

    def find_seat(self, name: str) -> int | None:
        return self.seats.get(fold(name))

    def seat(self, name: str) -> int:
        seats = self.called(name)
        if len(seats) != 1:
            raise NotFoundError(self.shared(name) or unknown("player", name, self.players))
        return seats[0]

    def called(self, name: str) -> Sequence[int]:
        """The seat with this name, or else all that have it as a first or last name."""
        seat = self.find_seat(name)
        return _seats_by_part(self.players).get(fold(name), ()) if seat is None else (seat,)

    def shared(self, name: str) -> str | None:
        """The message for a name that several players have."""
        names = [self.players[seat] for seat in self.called(name)]
        return f"'{name}' could be {listed(names, 'or')}; write more of the name" if names else None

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


@lru_cache(maxsize=256)
def _seats_by_part(players: tuple[str, ...]) -> dict[str, list[int]]:
    seats: dict[str, list[int]] = {}
    for seat, name in enumerate(players):
        last, _, first = fold(name).rpartition(",")
        words = f"{first} {last}".split() or [""]
        runs = [run for cut in range(len(words)) for run in (words[: cut + 1], words[cut:])]
        for part in {" ".join(run) for run in (*runs, words[:1] + words[1:][-1:])}:
            if any(map(str.isalpha, part)):
                seats.setdefault(part, []).append(seat)
    return seats
