"""The tournament aggregate. Its games name it in their headers, and have streams of their own."""

from __future__ import annotations

from typing import Literal, Self
from uuid import UUID, uuid5

from eventsourcing.domain import Aggregate
from eventsourcing.utils import register_topic

from tablelog.domain.aggregate.lines import StreamEvent
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.decisions import DECISIONS, Decision
from tablelog.domain.tournament.tournament import Tournament

_NAMESPACE = UUID("7042a4e7-5b0a-4f43-9c57-7461626c656c")
REGISTER = uuid5(_NAMESPACE, "\0")  # the log of all tournaments, in which none can have a name


class Decided(StreamEvent):
    """The base of one event class for each kind of decision."""

    decision: Decision

    def apply(self, stored: StoredTournament) -> None:
        stored.tournament.take(self.decision)


def _event_for(kind: type[Decision]) -> type[Decided]:
    topic = f"tournament.{kind.KIND}"
    body = {"TOPIC": topic, "__annotations__": {"decision": kind}, "__module__": __name__}
    register_topic(topic, made := type(kind.__name__, (Decided,), body))
    return made


DECIDED = {kind: _event_for(kind) for kind in DECISIONS.values()}


class StoredTournament(Aggregate):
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

    def __init__(self, name: str) -> None:
        self.tournament = Tournament(name)

    @staticmethod
    def create_id(name: str) -> UUID:
        return uuid5(_NAMESPACE, fold(name))

    @classmethod
    def create(cls, name: str) -> Self:
        return cls._create(cls.Created, id=cls.create_id(name), name=name)

    def decide(self, *decisions: Decision) -> None:
        """One that changes nothing gives no event. Raises for one that makes no sense."""
        trial = Tournament("", self.tournament.decisions)
        for decision in decisions:
            if trial.take(decision):
                self.trigger_event(DECIDED[type(decision)], decision=decision)
