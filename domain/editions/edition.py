"""An edition, checked and ready for the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.editions.values import ASSUMED, Value, Values
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

F = TypeVar("F")  # a game's figures


class Board(NamedTuple):
    """A row of numbered spaces. An edition has it as `KEY.spaces` and `KEY.marks`."""

    key: str
    title: Message
    colour: str  # as CSS names it
    spaces: tuple[int, ...]
    marks: Mapping[int, str]  # by space
    highest: int  # the highest number that a space can sensibly have


class Mark(NamedTuple):
    key: str
    name: Message
    sign: str


class Components(Protocol[F]):
    """How a game reads its editions. The shipped files lie beside the module that meets this."""

    __name__: str

    def __hash__(self) -> int: ...

    @property
    def EDITIONS(self) -> Sequence[str]:
        """The shipped ones, newest first."""

    @property
    def OPTIONS(self) -> Mapping[str, Mapping[str, Message]]:
        """The readings of each unclear rule, the default first, each with what it says."""

    @property
    def BOARD_MARKS(self) -> Sequence[Mark]:
        """What a space of its `settable_boards` can bear. Empty if it has no such boards."""

    def settable_boards(self, figures: F, /) -> Mapping[str, Board]:
        """By key, those that users can read off their box and make their default. Often none."""

    def read_figures(self, values: Values, /) -> F:
        """Turn an edition's values into what the rules use, reporting mistakes to `values`."""

    def compare_with_box(self, figures: F, /) -> Sequence[tuple[Message, int, int]]:
        """Component totals: what, how many in this edition, how many published."""

    def refuse_seats(self, figures: F, seats: int, /) -> Message | None:
        """Why the game cannot be played by so many, if it cannot."""


@dataclass(frozen=True, eq=False)
class Edition(Generic[F]):
    game: str
    name: str
    credit: str
    data: Json  # the file as plain values, which a record or the store can hold
    base: Edition[F] | None  # the shipped edition under an overlay
    options: Mapping[str, str]
    values: Mapping[str, Value]
    figures: F

    @cached_property
    def estimates(self) -> list[str]:
        """The keys of the values that have no source."""
        return [key for key, value in self.values.items() if value.source == ASSUMED]

    def check_game(self, game: str, name: str) -> None:
        """Refuses an edition of another game. `name` is what the user has called it."""
        if self.game != game:
            raise TablelogError(
                Message(
                    "{name} is an edition of {other}, not of {game}",
                    name=name,
                    other=self.game,
                    game=game,
                )
            )

    def assumed(self, keys: Iterable[str]) -> list[str]:
        """Those of the keys that are estimates, in the edition's order."""
        wanted = set(keys)
        return [key for key in self.estimates if key in wanted] if wanted else []


AnyEdition = Edition[Any]
