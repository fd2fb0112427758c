"""What an official can decide about a tournament. No record or seal changes by it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class Decision:
    KIND: ClassVar[str]  # in files and requests; the store's topic is `tournament.KIND`
    WORDS: ClassVar[str]
    by: str = ""
    reason: str = ""
    at: str = ""

    def __str__(self) -> str:
        said = ": ".join(filter(None, (self.by, self.reason)))
        return self.WORDS.format(**vars(self)) + f" ({said})" * bool(said)


@dataclass(frozen=True)
class Scheme(Decision):
    KIND, WORDS = "scheme", "The scheme is {scheme}."
    scheme: str


@dataclass(frozen=True)
class Points(Decision):
    """For the size of table that has so many places."""

    KIND, WORDS = "points", "Places give {points}."
    points: str


@dataclass(frozen=True)
class ByePoints(Decision):
    KIND, WORDS = "bye-points", "A bye gives {points}."
    points: str


@dataclass(frozen=True)
class Cut(Decision):
    KIND, WORDS = "cut", "The cut is at {size}."
    size: int  # 0 for none


@dataclass(frozen=True)
class AboutPlayer(Decision):
    name: str


@dataclass(frozen=True)
class RenamePlayer(AboutPlayer):
    KIND, WORDS = "rename", "{name} is called {to}."
    to: str


class Merge(RenamePlayer):
    KIND, WORDS = "merge", "{name} is the same person as {to}."


@dataclass(frozen=True)
class Distinct(AboutPlayer):
    KIND, WORDS = "distinct", "{name} and {other} are two people."
    other: str


class Withdraw(AboutPlayer):
    KIND, WORDS = "withdraw", "{name} has withdrawn."


class Disqualify(AboutPlayer):
    KIND, WORDS = "disqualify", "{name} is disqualified."


class Reinstate(AboutPlayer):
    KIND, WORDS = "reinstate", "{name} is back in."


@dataclass(frozen=True)
class Bye(AboutPlayer):
    KIND, WORDS = "bye", "{name} has a bye."
    stage: str = ""


class NoBye(Bye):
    KIND, WORDS = "no-bye", "The bye of {name} is taken back."


@dataclass(frozen=True)
class ReplaceGame(Decision):
    """A game is named by its id, or in a folder by its file."""

    KIND, WORDS = "replace", "The game {game} is replaced by {correction}."
    game: str
    correction: str


@dataclass(frozen=True)
class MoveGame(Decision):
    """What is None stays as it is."""

    KIND, WORDS = "move", "The game {game} is moved."
    game: str
    tournament: str | None = None
    stage: str | None = None
    table: str | None = None


DECISIONS: dict[str, type[Decision]] = {
    kind.KIND: kind
    for kind in (
        *(Scheme, Points, ByePoints, Cut, RenamePlayer, Merge, Distinct),
        *(Withdraw, Disqualify, Reinstate, Bye, NoBye, ReplaceGame, MoveGame),
    )
}
