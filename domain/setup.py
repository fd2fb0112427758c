"""What is settled before the first round: the game, its edition, the options and the seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.editions.edition import Edition
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.games import game_named
from tablelog.domain.text import fold, unknown

MOST_SEATS = 5


class Setup:
    def __init__(
        self, edition: Edition, players: Sequence[str], stated_options: Mapping[str, str]
    ) -> None:
        self.edition = edition
        self.game = game_named(edition.game)
        self.figures = edition.figures
        self.players = tuple(players)
        self.stated_options = {
            name: stated_options[name] for name in self.game.OPTIONS if name in stated_options
        }
        self.options = {**edition.options, **stated_options}
        self.seats = _seats_by_key(self.players)  # by folded name, and by `p1` and so on
        if reason := self.game.refuse_seats(self.figures, len(self.players)):
            raise TablelogError(reason)

    def __reduce__(self) -> tuple[object, ...]:
        return Setup, (self.edition, self.players, self.stated_options)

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
