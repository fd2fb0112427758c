"""What a line of a record can say. Each game adds its own steps and sightings.

`TOPIC` is the name under which the store keeps that kind of event, and must never change.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from tablelog.domain.refs import Ref


class Event:
    TOPIC: ClassVar[str]


class Step(Event):
    """Something that happened at the table. `seat` is None for a line of the table itself."""

    CHANCE: ClassVar[bool] = False
    # A step that only completes the one before it, such as a choice that an action brought up.
    FOLLOW_UP: ClassVar[bool] = False
    # Its line without the name, once written. Records share their steps, so each is spelt once.
    spelling: ClassVar[str] = ""

    if TYPE_CHECKING:

        @property
        def seat(self) -> int | None: ...


@dataclass(frozen=True)
class PlayerStep(Step):
    seat: int


class TableStep(Step):
    CHANCE = True
    seat = None


class Sighting(Event):
    """What someone saw on the table. `KIND` is its keyword, and its name in references."""

    KIND: ClassVar[str]


@dataclass(frozen=True)
class Round(Event):
    TOPIC = "record.round-opened"
    number: int


@dataclass(frozen=True)
class Score(Event):
    TOPIC = "record.score-declared"
    totals: tuple[tuple[int, int], ...]


class Result(Score):
    TOPIC = "record.result-declared"


@dataclass(frozen=True)
class Note(Event):
    TOPIC = "record.note-added"
    text: str


class Comment(Note):
    """A `#` line. Files keep it; the store does not."""


@dataclass(frozen=True)
class Claim(Event):
    TOPIC = "record.claim-made"
    by: str
    text: str


CORRECTIONS = ("replace", "insert", "strike")
FINAL_RULINGS = ("close", "signed", "assign", "void")
RULING_KINDS = (
    *("rejected", "stands", "rewind", *CORRECTIONS),
    *("adjust", "warn", "forfeit", *FINAL_RULINGS, "overturn"),
)


@dataclass(frozen=True)
class Ruling(Event):
    TOPIC = "record.ruling-made"
    kind: str
    by: str
    reason: str
    target: Ref | None = None
    for_ref: Ref | None = None
    line: Event | None = None  # what `replace` or `insert` puts in
    seat: int | None = None
    amount: int = 0  # points for `adjust`; a ruling's number for `overturn`
    shares: tuple[tuple[int, str], ...] = ()  # per cent and branch, for `assign`
