"""What an official can decide about a tournament. No record or seal changes by it."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import ClassVar

from tablelog.domain.messages import Message, template
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.domain.tournament.points import (
    points_as_typed,
    read_points,
    read_scale,
    scale_as_typed,
    scheme_in_words,
)


@dataclass(frozen=True, kw_only=True)
class Decision:
    KIND: ClassVar[str]  # in files and requests; the store's topic is `tournament.KIND`
    TEMPLATE: ClassVar[str]  # of `sentence`, filled from the fields
    by: str = ""
    reason: str = ""
    at: str = ""

    @property
    def sentence(self) -> Message:
        facts = {field.name: getattr(self, field.name) for field in fields(self)}
        return self.with_attribution(Message(self.TEMPLATE, **facts))

    def with_attribution(self, text: Message) -> Message:
        """Adds who decided and why, as far as that is known."""
        if self.by and self.reason:
            return Message("{text} ({by}: {reason})", text=text, by=self.by, reason=self.reason)
        if self.by or self.reason:
            return Message("{text} ({remark})", text=text, remark=self.by or self.reason)
        return text


@dataclass(frozen=True)
class Scheme(Decision):
    KIND = "scheme"
    scheme: str

    @property
    def sentence(self) -> Message:
        text = Message("The scheme is {scheme}.", scheme=scheme_in_words(self.scheme))
        return self.with_attribution(text)


@dataclass(frozen=True)
class Points(Decision):
    """The points of each place. They hold for tables with that number of players."""

    KIND = "points"
    points: str

    @property
    def sentence(self) -> Message:
        points = scale_as_typed(read_scale(self.points))
        return self.with_attribution(Message("Places give {points}.", points=points))


@dataclass(frozen=True)
class ByePoints(Decision):
    KIND = "bye-points"
    points: str

    @property
    def sentence(self) -> Message:
        points = points_as_typed(read_points(self.points))
        return self.with_attribution(Message("A bye gives {points}.", points=points))


@dataclass(frozen=True)
class Cut(Decision):
    KIND = "cut"
    TEMPLATE = template("The cut is at {size}.")
    size: int  # 0 for none


@dataclass(frozen=True)
class Boards(Decision):
    """For the games that come in from now on, and name no edition."""

    KIND = "boards"
    game: str
    boards: str = ""  # an edition's `base` and tables, as JSON; empty for none

    @property
    def sentence(self) -> Message:
        if self.boards:
            text = Message("{game} is played on this tournament's boards.", game=self.game.title())
        else:
            text = Message("The tournament's boards of {game} are dropped.", game=self.game.title())
        return self.with_attribution(text)


@dataclass(frozen=True)
class AboutPlayer(Decision):
    name: str


@dataclass(frozen=True)
class RenamePlayer(AboutPlayer):
    KIND = "rename"
    TEMPLATE = template("{name} is called {to}.")
    to: str


class Merge(RenamePlayer):
    KIND = "merge"
    TEMPLATE = template("{name} is the same person as {to}.")


@dataclass(frozen=True)
class Distinct(AboutPlayer):
    KIND = "distinct"
    TEMPLATE = template("{name} and {other} are two people.")
    other: str


class Withdraw(AboutPlayer):
    KIND = "withdraw"
    TEMPLATE = template("{name} has withdrawn.")


class Disqualify(AboutPlayer):
    KIND = "disqualify"
    TEMPLATE = template("{name} is disqualified.")


class Reinstate(AboutPlayer):
    KIND = "reinstate"
    TEMPLATE = template("{name} is back in.")


@dataclass(frozen=True)
class AboutBye(AboutPlayer):
    stage: str = ""
    date: str = ""  # tells two byes apart where no round is given

    @property
    def when(self) -> str:
        return table_title(self.stage, None) or date_title(self.date)


class Bye(AboutBye):
    KIND = "bye"
    TEMPLATE = template("{name} has a bye.")

    @property
    def title(self) -> Message:
        if not self.when:
            return Message("the bye of {name}", name=self.name)
        return Message("the bye of {name} ({when})", name=self.name, when=self.when)

    @property
    def sentence(self) -> Message:
        if not self.when:
            return super().sentence
        text = Message("{name} has a bye ({when}).", name=self.name, when=self.when)
        return self.with_attribution(text)


class NoBye(AboutBye):
    KIND = "no-bye"
    TEMPLATE = template("The bye of {name} is taken back.")


@dataclass(frozen=True)
class AboutGame(Decision):
    game: str  # its id, or in a folder its file


class NoResult(AboutGame):
    KIND = "no-result"
    TEMPLATE = template("The result of {game} is taken back.")


@dataclass(frozen=True)
class ReplaceGame(AboutGame):
    """Two records are one game, and the second is right."""

    KIND = "replace"
    TEMPLATE = template("The record of {game} is replaced by that of {correction}.")
    correction: str


@dataclass(frozen=True)
class MoveGame(AboutGame):
    """Gives a game another tournament, stage or table. A field that is None stays as it is."""

    KIND = "move"
    TEMPLATE = template("The record of {game} is moved.")
    tournament: str | None = None
    stage: str | None = None
    table: str | None = None

    @property
    def sentence(self) -> Message:
        labels = [
            label for label in (self.tournament, table_title(self.stage, self.table)) if label
        ]
        if not labels:
            return super().sentence
        text = Message("The record of {game} is moved to {to:commas}.", game=self.game, to=labels)
        return self.with_attribution(text)


@dataclass(frozen=True)
class Undo(Decision):
    KIND = "undo"
    TEMPLATE = template("Decision {number} is taken back.")
    number: int  # the tournament's first decision is 1


DECISIONS: dict[str, type[Decision]] = {
    kind.KIND: kind
    for kind in (
        Scheme,
        Points,
        ByePoints,
        Cut,
        Boards,
        RenamePlayer,
        Merge,
        Distinct,
        Withdraw,
        Disqualify,
        Reinstate,
        Bye,
        NoBye,
        NoResult,
        ReplaceGame,
        MoveGame,
        Undo,
    )
}
