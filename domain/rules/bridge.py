"""The protocols by which a game's referee and its engine meet."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from tablelog.domain.data import Json
from tablelog.domain.engine.bots import Bot, Rater
from tablelog.domain.engine.state import State, Worlds
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.play import S

# By round: the recorded chance steps that are to come again. They may have unknown cards.
Script = Mapping[int, Sequence[StepEvent]]


class Bridge(Protocol[S]):
    """Carries positions from the referee's table to the engine's state, and steps back."""

    def worlds(self, table: S, script: Script, /) -> Worlds:
        """The states that the table may be. `deal` brings them the script's steps.

        Raises `UnsettledError` if the table lacks something that cannot be drawn.
        """

    def has_unknowns(self, table: S, /) -> bool:
        """Whether those states have anything that the table does not say."""

    def filled_in(self, table: S, state: State, /) -> S:
        """A copy of the table, with its unknowns as one of its worlds has them."""

    def dealt(self, table: S, state: State, /) -> Sequence[StepEvent]:
        """The chance steps that the table's open round lacks and the state has just been dealt."""

    def step_of(self, state: State, move: int, /) -> StepEvent:
        """A legal move that is not played yet, as the referee's `legal` gives it."""

    def decider(self, table: S, /) -> int | None:
        """Who decides next; of several who choose at once, the first."""

    def known_to(self, table: S, seat: int, /) -> S:
        """With unknowns for the cards that the seat has not seen."""

    def facing(self, table: S, step: StepEvent, /) -> S:
        """The table as a step's player faced it. Refuses if their options are not known."""

    def granted(self, table: S, /) -> Sequence[Message]:
        """What the table's worlds take for granted where holes have left it open, in sentences."""

    def odds(self, table: S, /) -> Json | None:
        """The chances that follow from the known cards; None for a game with no hidden hands."""


class Bots(Protocol):
    """A game's own bots. Each call gives a new one, since a bot has lists that it writes in."""

    COSTLY: float  # the least loss of points that a review marks
    REVIEW_RUNS: int  # playouts of each move by which a review measures a loss
    GRAPH_FURTHER_ROUNDS: int  # played after the open one, before the rest is estimated

    def rater(self, conditions: Conditions[Any], /) -> Rater:
        """The one that `greedy` plays by."""

    def greedy(self, conditions: Conditions[Any], /) -> Bot: ...

    def planner(self, conditions: Conditions[Any], /) -> Bot: ...

    def search(self, conditions: Conditions[Any], /) -> Bot: ...


class Comparison(NamedTuple):
    """A move that was played and a better one, each played out on the same random numbers."""

    conditions: Conditions[Any]
    seat: int
    before: State  # one of the seat's worlds: only what the seat sees of it is true
    played: int
    better: int
    after_played: Sequence[State]  # by run: at the round's end
    after_better: Sequence[State]
    next_steps: Sequence[StepEvent]  # those of the round that really followed, as the seat saw them
    # Where the mark is for winning chances and not for points: the runs that only `better` wins.
    deciding_runs: Sequence[int] = ()


class Explanation(NamedTuple):
    why: Sequence[Message]  # one or two whole sentences, the weightier first
    run: int  # a run of the better move in which it goes as they say
    is_shown: Callable[[State], bool]  # whether that run has come far enough to show it


class Reasons(Protocol):
    def explain(self, comparison: Comparison, /) -> Explanation:
        """Why the better move is better, in the game's own terms."""
