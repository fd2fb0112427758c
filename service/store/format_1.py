"""A line as the first release stored it: as text, and every ruling under one topic.

Its other events have an `upcast_v1_v2` of their own. No stored event is ever rewritten.
"""

from __future__ import annotations

from tablelog.domain.aggregate.stream import LineAdded, StreamEvent
from tablelog.domain.data import Json
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.strict.line import read_entry, remembered_action
from tablelog.domain.rules.setup import Setup
from tablelog.service.store.topics import UnknownTopicError

_ANY_RULING = "record.ruling-made"


class TextLine(StreamEvent):
    """It cannot be read without its game's players and cards, so the projector upcasts it."""

    topic: str
    text: str
    seat: int | None = None
    line: int | None = None
    meta: Json | None = None
    link: str | None = None
    place: int | None = None

    @property
    def stored_topic(self) -> str:
        return self.topic

    def upcast(self, setup: Setup) -> LineAdded:
        if self.seat is None:
            event = read_entry(setup, self.text).event
        else:
            event = remembered_action(setup.rules, setup.edition, self.seat, self.text)
        if self.topic != (_ANY_RULING if isinstance(event, Ruling) else event.TOPIC):
            raise UnknownTopicError
        return LineAdded(  # type: ignore[call-arg]
            originator_id=self.originator_id,
            originator_version=self.originator_version,
            timestamp=self.timestamp,
            event=event,
            line=self.line,
            meta=self.meta,
            link=self.link,
            place=self.place,
        )
