"""Events to rows and back, and on to aggregates. What does not fit is refused by name."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypedDict, TypeVar, cast
from uuid import UUID

import orjson
from cattrs.errors import ForbiddenExtraKeysError
from eventsourcing.domain import Aggregate, DomainEventProtocol, OriginatorVersionError
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder

from tablelog.domain.aggregate.branch import BranchAggregate
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.stream import LineAdded, StreamEvent
from tablelog.domain.aggregate.tournament import TournamentAggregate
from tablelog.domain.data import Json
from tablelog.domain.errors import DamagedError, TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.words import MalformedError
from tablelog.service.store.format_1 import TextLine
from tablelog.service.store.json_values import LOAD_ERRORS, TOPIC_KEY, dumps, fields_of, load
from tablelog.service.store.topics import EVENT_CLASSES, event_class

S = TypeVar("S", bound=Aggregate)

_SIGNS_OF_DAMAGE = (*LOAD_ERRORS, MalformedError, TablelogError)
# The library asserts that a stream begins with the event that creates it.
_SIGNS_OF_A_GAP = (OriginatorVersionError, AssertionError)


class OrjsonTranscoder(Transcoder):
    def encode(self, obj: object) -> bytes:
        return dumps(obj)

    def decode(self, data: bytes) -> Any:
        return orjson.loads(data)


class TypedMapper(Mapper[UUID]):
    """The library's own would take any topic, any fields and any later `class_version`."""

    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        event = cast(StreamEvent, domain_event)
        if isinstance(event, LineAdded):
            state = fields_of(event)
            state["event"] = fields_of(event.event)  # with no `TOPIC_KEY`: the row has the topic
        else:
            state = dict(vars(event))
        stream, version = state.pop("originator_id"), state.pop("originator_version")
        state["class_version"] = event.class_version
        return StoredEvent(stream, version, event.stored_topic, self.transcoder.encode(state))

    def to_domain_event(self, stored_event: StoredEvent) -> StreamEvent:
        topic = stored_event.topic
        try:
            state = self.transcoder.decode(stored_event.state)
            class_version = state.pop("class_version", 1)
            if class_version == 1:
                kind = EVENT_CLASSES.get(topic, TextLine)
                kind.upcast_v1_v2(state)
            else:
                kind = event_class(topic)
                if class_version != kind.class_version:
                    raise _wrong_version(class_version, kind)
            if kind is LineAdded:
                return _line_added(stored_event, state)
            if kind is TournamentAggregate.Decided:
                state["decision"][TOPIC_KEY] = topic
            elif kind is TextLine:
                state["topic"] = topic
            state["originator_id"] = stored_event.originator_id
            state["originator_version"] = stored_event.originator_version
            return load(kind, state)
        except _SIGNS_OF_DAMAGE as error:
            raise _damaged(topic, stored_event.originator_version, error) from None


class _OptionalLineFields(TypedDict, total=False):
    line: int | None
    meta: Json | None
    link: str | None
    place: int | None
    comment: str | None


class _LineFields(_OptionalLineFields):
    timestamp: datetime
    event: Event


def _line_added(stored_event: StoredEvent, state: Json) -> LineAdded:
    """Nearly every event is one. Like the library's mapper, this skips the slow `__init__`."""
    state["event"][TOPIC_KEY] = stored_event.topic
    fields = cast(Json, load(_LineFields, state))
    fields["originator_id"] = stored_event.originator_id
    fields["originator_version"] = stored_event.originator_version
    event = object.__new__(LineAdded)
    object.__setattr__(event, "__dict__", fields)
    return event


def project(
    stream: S | None, events: Iterable[StreamEvent], setup: Setup | None = None
) -> S | None:
    """The repository's projector. A branch needs the `setup` of its game."""
    if setup is not None:
        events = list(events)
        if events and isinstance(events[-1], BranchAggregate.Deleted):
            # Its lines are not read: a correction may have changed the game and its players.
            if isinstance(stream := project(stream, events[:1]), BranchAggregate):
                events[-1].apply(stream)
            return stream
    for event in events:
        if isinstance(stream, GameAggregate):
            setup = stream.header.setup
        try:
            if setup is not None:
                event = read_in_game(event, setup)
            stream = event.mutate(stream)
        except (*_SIGNS_OF_DAMAGE, *_SIGNS_OF_A_GAP) as error:
            raise _damaged(event.stored_topic, event.originator_version, error) from None
    return stream


def read_in_game(event: StreamEvent, setup: Setup) -> StreamEvent:
    """What the mapper cannot do without the game: read a line's text, and check its seat."""
    if type(event) is TextLine:
        event = event.upcast(setup)
    if isinstance(event, LineAdded):
        seat = getattr(event.event, "seat", None)
        if seat is not None and not 0 <= seat < len(setup.players):
            raise ValueError(Message("the game has no seat {seat}", seat=seat))
    return event


def _wrong_version(found: object, kind: type[StreamEvent]) -> ValueError:
    known = kind.class_version
    return ValueError(Message("it has version {found}, not {known}", found=found, known=known))


def _damaged(topic: str, number: int, error: Exception) -> DamagedError:
    return DamagedError(
        Message(
            "the stored event '{topic}' (number {number} of its game) is damaged or from a newer "
            "tablelog: {cause}",
            topic=topic,
            number=number,
            cause=_cause(error),
        )
    )


def _cause(error: Exception) -> str:
    if isinstance(error, KeyError):
        return Message("it lacks '{field}'", field=error.args[0])
    if isinstance(error, ForbiddenExtraKeysError):
        return Message("this release knows no field '{field}'", field=min(error.extra_fields))
    if isinstance(error, _SIGNS_OF_A_GAP):
        return Message("an event is missing above it")
    if error.args and isinstance(error.args[0], Message):
        return error.args[0]
    return str(error)
