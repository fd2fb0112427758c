"""What a line of a record can say. Each game adds its own steps and sightings.

`TOPIC` is the name under which the store keeps that kind of event, and must never change.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from tablelog.domain.events.own_phrases import known_name, known_note, known_words


class Event:
    TOPIC: ClassVar[str]


class StepEvent(Event):
    """Something that happened at the table. `seat` is None for a line of the table itself."""

    CHANCE: ClassVar[bool] = False
    # A step that only completes the one before it, such as a choice that an action brought up.
    FOLLOW_UP: ClassVar[bool] = False
    # A choice that all players make at the same time.
    TOGETHER: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def seat(self) -> int | None: ...

    def after_a_hole(self) -> Event:
        """What the same line means below a hole in its round."""
        return self


@dataclass(frozen=True)
class PlayerStep(StepEvent):
    seat: int


class TableStep(StepEvent):
    CHANCE = True
    seat = None


class Sighting(Event):
    """What someone saw on the table. `KIND` is its keyword, and its name in references."""

    KIND: ClassVar[str]

    @property
    def shows_components(self) -> bool:
        """Whether it says what is printed on them, which can change a total that is known."""
        return False


class UnknownStep(PlayerStep):
    """`Ada: ?`: one step, and nobody knows which."""

    TOPIC = "record.unknown-step-taken"


@dataclass(frozen=True)
class Skip(Event):
    """`...`: any number of steps by anyone, none included, within the round."""

    TOPIC = "record.steps-skipped"
    KIND: ClassVar[str] = "skip"


Hole = UnknownStep | Skip


@dataclass(frozen=True)
class TurnSeen(Sighting):
    TOPIC = "record.turn-seen"
    KIND = "turn"
    seat: int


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


class Earned(Score):
    """Its `totals` are the points of one round alone."""

    TOPIC = "record.round-points-declared"


@dataclass(frozen=True)
class Places(Event):
    """Beside totals it breaks their ties. Without any, it is the result."""

    TOPIC = "record.places-declared"
    places: tuple[tuple[int, int], ...]  # seat and place


@dataclass(frozen=True)
class Note(Event):
    TOPIC = "record.note-added"
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", known_note(self.text))


class Comment(Note):
    """A `#` line."""

    TOPIC = "record.comment-added"


@dataclass(frozen=True)
class Claim(Event):
    TOPIC = "record.claim-made"
    by: str
    text: str

    def __post_init__(self) -> None:
        # Here, so that it holds wherever the claim was read from.
        object.__setattr__(self, "by", known_name(self.by))
        object.__setattr__(self, "text", known_words(self.text))


# Those of every game that a store keeps, apart from the rulings.
LINES: tuple[type[Event], ...] = (
    Round,
    Score,
    Result,
    Earned,
    Places,
    Note,
    Comment,
    Claim,
    UnknownStep,
    Skip,
    TurnSeen,
)
