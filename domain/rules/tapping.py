"""The protocol by which a game is played and written down by tapping, with nothing to spell.

A `spot` names a part of the board's drawing, which has it as `data-spot`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.play import T


class Choice(NamedTuple):
    """One of the answers that lead to a legal move."""

    question: Message
    label: str  # a message, unless it is a name, a number or notation
    spot: str = ""


Options = Sequence[tuple[str, str]]  # the text in the line, and its label


class Blank(NamedTuple):
    """One field of a form."""

    label: str  # a message, unless it is a name or notation
    options: Options | None = None  # None for a number
    written: str = "{}"  # how its value stands in the line
    empty: str | None = ""  # what stands for it if it is left open; None if it must be filled
    many: str = ""  # what joins its values, if it takes several
    spot: str = ""
    start: str = ""  # the value that is chosen at first
    only_after: Sequence[str] = ()  # the values of the blank before it with which it is asked for


class Form(NamedTuple):
    """Any line of one kind, legal or not: its head, and its blanks with the joiner between."""

    title: Message
    kind: Literal["move", "chance", "seen"]
    blanks: Sequence[Blank]
    head: str = ""
    joiner: str = " "
    due: bool = False  # the table waits for this chance line


class Tapping(Protocol[T]):
    def path(self, table: T, step: PlayerStep, /) -> list[Choice]: ...

    def reckoning(
        self, table: T, step: PlayerStep, made: bool, hindsight: Hindsight | None, /
    ) -> Sequence[Message]:
        """What the step costs and brings, in sentences: to its player, unless it is `made`."""

    def forms(self, table: T, /) -> list[Form]: ...


def plainly(texts: Iterable[object]) -> Options:
    """Options that are labelled as they are written."""
    return [(str(text), str(text)) for text in texts]


def seat_options(names: Sequence[str]) -> Options:
    return [(f"p{seat + 1}", name) for seat, name in enumerate(names)]


def who(names: Sequence[str], verb: str, seat: int | None) -> Blank:
    start = "" if seat is None else f"p{seat + 1}"
    return Blank(Message("Who"), seat_options(names), f"{{}}: {verb}", None, start=start)
