"""The players of one game, and the names by which a line may call them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message, template
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold, without_marks

MOST_SEATS = 5
_SEAT_KEYS = {f"p{number}" for number in range(1, MOST_SEATS + 1)}


class Seats:
    def __init__(self, players: Sequence[str]) -> None:
        self.players = tuple(players)
        self.seats = _seats_by_key(self.players)  # by folded name, and by `p1` and so on

    def find_seat(self, name: str) -> int | None:
        return self.seats.get(fold(name))

    def seat(self, name: str) -> int:
        seats = self.called(name)
        if len(seats) > 1:
            raise NotFoundError(self.ambiguous_name(name))
        if not seats:
            problem = Message("unknown player '{name}'", name=name[:80])
            raise NotFoundError(unknown_word(problem, name, self.players))
        return seats[0]

    def called(self, name: str) -> Sequence[int]:
        """The seat with this name, or else all that have it as a first or last name."""
        seat = self.find_seat(name)
        return _seats_by_part(self.players).get(fold(name), ()) if seat is None else (seat,)

    def ambiguous_name(self, name: str) -> Message:
        """The message for a name that several players have."""
        names = [self.players[seat] for seat in self.called(name)]
        return Message(
            "'{name}' could be {names:or}; write more of the name", name=name, names=names
        )

    def name(self, seat: int | None) -> str | None:
        return None if seat is None else self.players[seat]


@lru_cache(maxsize=256)
def _seats_by_key(players: tuple[str, ...]) -> dict[str, int]:
    seats = {f"p{seat + 1}": seat for seat in range(len(players))}
    for seat, name in enumerate(players):
        key, number = fold(name), seat + 1
        if not key:
            raise TablelogError(Message("player {number} has no name", number=number))
        if len(name) > limits.NAME_CHARACTERS:
            most = limits.NAME_CHARACTERS
            raise TablelogError(Message("a name may have at most {most} characters", most=most))
        if key in _SEAT_KEYS and key != f"p{number}":
            text = template("'{name}' always names seat {other}, not seat {number}")
            raise TablelogError(Message(text, name=name, other=key[1], number=number))
        if seats.setdefault(key, seat) != seat:
            raise TablelogError(Message("two players are both called '{name}'", name=name))
    return seats


@lru_cache(maxsize=256)
def _seats_by_part(players: tuple[str, ...]) -> dict[str, list[int]]:
    seats: dict[str, list[int]] = {}
    for seat, name in enumerate(players):
        # A sealed name may hold invisible marks, which a typed line has lost.
        for part in _parts_of(name) | _parts_of(without_marks(name)):
            seats.setdefault(part, []).append(seat)
    return seats


def _parts_of(name: str) -> set[str]:
    """Its first words, its last words, and both ends together. `Roth, Ben` is `Ben Roth`."""
    last, _, first = fold(name).rpartition(",")
    words = f"{first} {last}".split()
    parts = set()
    for cut in range(len(words)):
        parts.add(" ".join(words[: cut + 1]))
        parts.add(" ".join(words[cut:]))
    if len(words) > 2:
        parts.add(f"{words[0]} {words[-1]}")
    return {part for part in parts if any(map(str.isalpha, part))}
