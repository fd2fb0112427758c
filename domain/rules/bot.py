"""The protocol by which a game is played by bots."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from tablelog.domain.data import Json
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.rules.luck import Luck
from tablelog.domain.rules.play import S


class Bot(Protocol[S]):
    """What bots, what-ifs and reviews need of a game."""

    WAVER: float  # a move rated this much lower is played e times less often by `greedy`
    PLANNED_WAVER: float  # the same for `planner`
    HIDDEN_HANDS: bool
    REVIEW_RUNS: int  # playouts of each move that a review compares
    LIKELIEST: int  # how many other moves a review tries
    PROMISING: float  # it tries only those that `plan` rates this much above the one played
    COSTLY: float  # the least loss of points that a review marks

    def decider(self, table: S, /) -> int | None:
        """Who decides next; of several who choose at once, the first."""

    def rate(self, table: S, seat: int, every: bool, /) -> Sequence[tuple[float, StepEvent]]:
        """Legal moves with their rough worth in points, from only what the seat sees.

        Unless `every` one is asked for, moves that the bot would not make may be left out.
        """

    def plan(self, table: S, seat: int, every: bool, /) -> Sequence[tuple[float, StepEvent]]:
        """The same, as `planner` sees it."""

    def worth(self, table: S, seat: int, /) -> Mapping[str, float]:
        """At a round's end: the points that a seat has and can expect, by where they come from."""

    def known_to(self, table: S, seat: int, /) -> S:
        """With unknowns for the cards that the seat has not seen."""

    def facing(self, table: S, step: StepEvent, /) -> S:
        """The table as a step's player faced it. Refuses if their options are not known."""

    def worlds(self, table: S, /) -> Callable[[Luck], S] | None:
        """Draws copies with the unknown cards filled in; None if there are no such cards.

        Raises `UnsettledError` if the table lacks something that cannot be drawn.
        """

    def granted(self, table: S, /) -> Sequence[Message]:
        """What those copies take for granted where holes have left it open, in sentences."""

    def odds(self, table: S, /) -> Json | None:
        """The chances that follow from the known cards; None for a game with no hidden hands."""
