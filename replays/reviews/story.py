"""What a review gives. Winning chances, and changes of them, are shares from 0 to 1."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields
from enum import StrEnum

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.projections.board import Board


class Grade(StrEnum):
    BLUNDER = "blunder"
    MISTAKE = "mistake"
    INACCURACY = "inaccuracy"
    MINOR = "minor"  # it costs points, but hardly changes who wins


class Cause(StrEnum):
    LUCK = "luck"
    DECISION = "decision"


@dataclass(frozen=True)
class StepChances:
    """Everyone's winning chances after a step, or at "start"."""

    step: str
    win: dict[str, float]

    def as_json(self) -> Json:
        return asdict(self)


@dataclass(frozen=True)
class TurningPoint:
    """A decision, or a round's whole deal or market, that moved the winning chances much."""

    step: str
    player: str | None  # None for a deal or market
    cause: Cause
    played: str
    words: Message
    change: dict[str, float]

    def as_json(self) -> Json:
        return _fields_of(self)


@dataclass(frozen=True)
class PlayerFigures:
    """`luck` and `decisions` add up to the change of the player's chances over the graph."""

    accuracy: float | None  # from 0 to 100; None if no decision of the player was weighed
    luck: float  # by deals and markets
    decisions: float  # by everyone's moves
    lost: float | None  # by the player's own marks, added up
    blunders: int
    mistakes: int
    inaccuracies: int

    def as_json(self) -> Json:
        return asdict(self)


@dataclass(frozen=True)
class Mark:
    """A costly decision. Each margin is half a 99% interval."""

    step: str
    player: str
    played: str
    better: str
    played_words: Message
    better_words: Message
    grade: Grade
    win_loss: float
    win_margin: float
    loss: float  # in points, against the others' average
    margin: float
    why: tuple[Message, ...]
    line: tuple[str, ...]  # how bots go on after the better move, until that shows
    board: Board  # at the line's end, as the player would see it
    check: str  # the `whatif` command that checks it
    branch: str  # the name that its better line is kept under
    repeats: tuple[str, ...] = ()  # other steps of the round at which the same move was better

    def as_json(self) -> Json:
        return _fields_of(self) | {"board": self.board._asdict()}


@dataclass(frozen=True)
class Review:
    seat: str | None  # None for the whole table
    branch: str  # the line of play that was reviewed
    summary: tuple[Message, ...]
    chances: tuple[StepChances, ...]
    turning_points: tuple[TurningPoint, ...]  # in the game's order
    players: dict[str, PlayerFigures]
    marks: tuple[Mark, ...]  # the worst first
    weighed: int  # decisions
    skipped: dict[str, Message]  # by step: why it could not be weighed
    steps: tuple[str, ...]  # all the decisions that it went through
    method: tuple[Message, ...]
    assumptions: tuple[Message, ...]  # those particular to this record
    seed: int
    runs: int

    def as_json(self) -> Json:
        return _fields_of(self) | {
            "chances": [chances.as_json() for chances in self.chances],
            "turning_points": [point.as_json() for point in self.turning_points],
            "players": {name: figures.as_json() for name, figures in self.players.items()},
            "marks": [mark.as_json() for mark in self.marks],
        }


def _fields_of(value: TurningPoint | Mark | Review) -> Json:
    found = {field.name: getattr(value, field.name) for field in fields(value)}
    return {name: list(own) if isinstance(own, tuple) else own for name, own in found.items()}
