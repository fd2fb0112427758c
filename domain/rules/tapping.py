"""The protocol by which a game is played and written down by tapping, with nothing to spell.

A `spot` names a part of the board's drawing, which has it as `data-spot`. Where several
like pieces stand for one spot, as the red cards of a hand do, each has `data-piece="SPOT #NUMBER"`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.messages import Message
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.move_interview import MoveInterview
from tablelog.domain.rules.play import T


class Choice(NamedTuple):
    """One of the answers that lead to a legal move."""

    question: Message
    label: str  # a message, unless it is a name, a number or notation
    spot: str = ""
    always_asked: bool = False  # It gives something up, so it is not taken for being the only one.


Options = Sequence[tuple[str, str]]  # the text in the line, and its label
NOTHING = " "  # the value of an option that the line says by leaving its blank out


class Blank(NamedTuple):
    """One field of a form."""

    label: str  # a message, unless it is a name or notation
    options: Options | Literal["number", "text"] = "number"
    written: str = "{}"  # how its value stands in the line
    empty: str | None = ""  # what stands for it if it is left open; None if it must be filled
    many: str = ""  # what joins its values, if it takes several
    spot: str = ""
    start: Sequence[str] = ()  # what a stored line says; a new form has nothing chosen
    only_after: Sequence[str] = ()  # the values of the blank before it with which it is asked for

    def filled(self, value: object) -> Blank:
        """With a value, a list of them, or None. One that is not on offer is added."""
        if value is None:
            return self
        values = value if isinstance(value, list) else [value]
        start = [str(each) for each in values]
        if isinstance(self.options, str):
            return self._replace(start=start)
        offered = dict(self.options)
        others = [option for option in dict(plainly(values)).items() if option[0] not in offered]
        return self._replace(start=start, options=[*self.options, *others])


class Pile(NamedTuple):
    """The cards that a form lays out, by their ids. Its blanks are each card and its tokens."""

    left: Mapping[str, int]  # the copies that can still come
    tokens_due: Mapping[str, int]
    tokens_known: Mapping[str, Sequence[str]] = {}  # The record gives them, so nobody is asked.
    pictures: Mapping[str, Json] = {}  # what the game's `picture-GAME.html` draws


class Form(NamedTuple):
    """Any line of one kind, legal or not: its head, and its blanks with the joiner between."""

    title: Message
    kind: Literal["move", "chance", "seen"]
    blanks: Sequence[Blank]
    head: str = ""
    joiner: str = " "
    empty: str = ""  # what follows the head if no blank writes anything
    due: bool = False  # the table waits for this chance line
    # What is seen says by itself that play is missing, or can be written only below a hole.
    skip: Literal["unless it is a check", "never", "always"] = "unless it is a check"
    pile: Pile | None = None
    remark: str = ""  # a message, to be read before the line is added

    def filled(self, *values: object) -> Form:
        blanks = [blank.filled(value) for blank, value in zip(self.blanks, values, strict=True)]
        for index, blank in enumerate(blanks):
            if blank.start and blank.only_after:
                only_after = (*blank.only_after, *blanks[index - 1].start)
                blanks[index] = blank._replace(only_after=only_after)
        return self._replace(blanks=blanks)


class Tapping(Protocol[T]):
    def path(self, table: T, step: PlayerStep, /) -> list[Choice]: ...

    def reckoning(
        self, table: T, step: PlayerStep, made: bool, hindsight: Hindsight | None, /
    ) -> Sequence[Message]:
        """What the step costs and brings, in sentences: to its player, unless it is `made`."""

    def income(self, before: T, after: T, /) -> Sequence[Message]:
        """What each player got as a round was opened, with its sum."""

    def ask_move(self, table: T, seat: int, interview: MoveInterview, /) -> PlayerStep:
        """What this player did at a real table, legal or not."""

    def forms(self, table: T, /) -> list[Form]: ...

    def filled_form(self, table: T, event: Event, /) -> Form:
        """The form that writes this line of the game's own."""


def plainly(texts: Iterable[object]) -> Options:
    """Options that are labelled as they are written. A message is written in English."""
    return [(str(text), text if isinstance(text, Message) else str(text)) for text in texts]


def seat_key(seat: int) -> str:
    return f"p{seat + 1}"


def seat_options(names: Sequence[str]) -> Options:
    return [(seat_key(seat), name) for seat, name in enumerate(names)]


def who(names: Sequence[str], verb: str) -> Blank:
    return Blank(Message("Who"), seat_options(names), f"{{}}: {verb}", None)
