"""The tournament aggregate. Its games name it in their headers, and have streams of their own."""

from __future__ import annotations

from typing import Literal, Self
from uuid import UUID, uuid5

from eventsourcing.domain import Aggregate

from tablelog.domain.aggregate.stream import StreamEvent
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.decisions import Decision
from tablelog.domain.tournament.tournament import Tournament

_NAMESPACE = UUID("7042a4e7-5b0a-4f43-9c57-7461626c656c")
REGISTER = uuid5(_NAMESPACE, "\0")  # the stream that lists all tournaments; no name gives this id
RESULTS_LOG = uuid5(_NAMESPACE, "\0results")


def decision_topic(kind: type[Decision]) -> str:
    return f"tournament.{kind.KIND}"


class TournamentAggregate(Aggregate):
    TOPIC = "tournament"

    class Event(StreamEvent):
        pass

    class Created(Event, Aggregate.Created):
        TOPIC = "tournament.created"
        originator_topic: Literal["tournament"]
        name: str

    class Registered(Event):
        TOPIC = "tournament.registered"
        name: str

    class ResultsChecked(Event):
        """Each change to who has which result adds one to `RESULTS_LOG`.

        So of two writers who have checked against the same results, only one can save.
        """

        TOPIC = "tournament.results-checked"

    class Decided(Event):
        """It is stored under the topic of its decision's class, such as `tournament.cut`."""

        TOPIC = "tournament.decided"  # never stored, but the library needs one
        decision: Decision

        @property
        def stored_topic(self) -> str:
            return decision_topic(type(self.decision))

        def apply(self, stored: TournamentAggregate) -> None:
            stored.tournament.take(self.decision)

    def __init__(self, name: str) -> None:
        self.tournament = Tournament(name)

    @staticmethod
    def create_id(name: str) -> UUID:
        return uuid5(_NAMESPACE, fold(name))

    @classmethod
    def create(cls, name: str) -> Self:
        return cls(name)

    def decide(self, decision: Decision) -> bool:
        """A decision that changes nothing gives no event. Raises for an invalid one."""
        is_new = self.tournament.is_changed_by(decision)
        if is_new:
            self.trigger_event(self.Decided, decision=decision)
        return is_new
