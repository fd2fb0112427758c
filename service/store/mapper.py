"""Events to rows and back, and on to aggregates. What does not fit is refused by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar
from uuid import UUID

import orjson
from eventsourcing.domain import Aggregate, OriginatorVersionError
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.aggregate.lines import LineAdded, StreamEvent
from tablelog.domain.data import Json
from tablelog.domain.errors import DamagedError, TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.words import MalformedError
from tablelog.service.store import format_1
from tablelog.service.store.fields import dumps, fields_loader, fields_of
from tablelog.service.store.topics import event_named

S = TypeVar("S", bound=Aggregate)

_MISFITS = (LookupError, TypeError, ValueError, AttributeError, MalformedError, TablelogError)


class FieldsTranscoder(Transcoder):
    def encode(self, obj: Json) -> bytes:
        if isinstance(line := obj.get("event"), Event):
            # The row's topic says what kind of line it is.
            obj = {key: own for key, own in obj.items() if own is not None}
            obj["event"] = fields_of(line)
        return dumps(obj)

    def decode(self, data: bytes) -> Json:
        state: Json = orjson.loads(data)
        return state


class TypedMapper(Mapper[UUID]):
    def to_domain_event(self, stored_event: StoredEvent) -> StreamEvent:
        """The library's own would take any topic, any fields and any later `class_version`."""
        topic, number = stored_event.topic, stored_event.originator_version
        try:
            state = self.transcoder.decode(stored_event.state)
            if (version := state.pop("class_version", 1)) == 1:
                kind, state = format_1.upcast(topic, state)
            elif version != (kind := event_named(topic)).class_version:
                raise ValueError(f"it has version {version}, not {kind.class_version}")
            state = fields_loader(kind, "originator_id", "originator_version")(state)
        except _MISFITS as error:
            raise _damaged(topic, number, error) from None
        state["originator_id"], state["originator_version"] = stored_event.originator_id, number
        event = object.__new__(kind)  # a short cut that the library's mapper takes too
        object.__setattr__(event, "__dict__", state)
        return event


def project(
    stream: S | None, events: Iterable[StreamEvent], setup: Setup | None = None
) -> S | None:
    """The repository's projector. A branch needs the `setup` of its game."""
    for event in events:
        try:
            if isinstance(stream, StoredGame):
                setup = stream.header.setup
            stream = fitted(event, setup).mutate(stream)
        except (*_MISFITS, OriginatorVersionError, AssertionError) as error:
            topic = getattr(event, "topic", None) or event.TOPIC
            raise _damaged(topic, event.originator_version, error) from None
    return stream


def fitted(event: StreamEvent, setup: Setup | None) -> StreamEvent:
    if setup is None:
        return event
    if type(event) is format_1.TextLine:
        event = event.upcast(setup)
    seat = getattr(event.event, "seat", None) if isinstance(event, LineAdded) else None
    if seat is not None and not 0 <= seat < len(setup.players):
        raise ValueError(f"the game has no seat {seat}")
    return event


def _damaged(topic: str, number: int, error: Exception) -> DamagedError:
    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
    if isinstance(error, OriginatorVersionError | AssertionError):
        cause = "an event is missing above it"
    return DamagedError(
        f"the stored event '{topic}' (number {number} of its game) is damaged or from a newer "
        f"tablelog: {cause}"
    )
