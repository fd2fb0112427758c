"""A stream of lines, as a game and each of its branches are, and the event that adds one."""

from __future__ import annotations

from threading import Lock
from typing import ClassVar

from eventsourcing.domain import Aggregate
from eventsourcing.utils import register_topic

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.record.record import Entry

_defined: dict[type[Event], type[LineAdded]] = {}
_defining = Lock()  # The library refuses a second class for a topic.


class StreamEvent(Aggregate.Event):
    TOPIC: ClassVar[str]
    class_version = 2  # 1 is the first release's, which `service.store.format_1` upcasts


class LineAdded(StreamEvent):
    """The base of one event class for each kind of line: see `event_class`."""

    event: Event
    line: int | None = None  # its number in the file that it came from
    meta: Json | None = None
    link: str | None = None  # of the chain, which leaves out notes and branches
    place: int | None = None  # where a note goes that came after the lines below it
    comment: str | None = None  # at the end of the line

    def apply(self, stream: Stream) -> None:
        place = len(stream.entries) if self.place is None else self.place
        stream.entries.insert(place, Entry(self.event, self.line, self.meta, self.comment or ""))
        if self.link:
            stream.links.append(self.link)


class LineCommented(StreamEvent):
    """Comments are outside the chain, so a stored line may get one later."""

    TOPIC = "record.line-commented"
    place: int
    comment: str

    def apply(self, stream: Stream) -> None:
        stream.entries[self.place] = stream.entries[self.place]._replace(comment=self.comment)


register_topic(LineCommented.TOPIC, LineCommented)


def event_class(kind: type[Event]) -> type[LineAdded]:
    """The event that adds a line of this kind. It has the kind's `TOPIC`."""
    with _defining:
        if kind not in _defined:
            body = {"TOPIC": kind.TOPIC, "__annotations__": {"event": kind}, "__module__": __name__}
            _defined[kind] = type(kind.__name__, (LineAdded,), body)
            register_topic(kind.TOPIC, _defined[kind])
        return _defined[kind]


class Stream(Aggregate):
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.links: list[str] = []  # the chain as it was when each line was added

    def append(self, entry: Entry, *, link: str | None = None, place: int | None = None) -> None:
        self.trigger_event(
            event_class(type(entry.event)),
            event=entry.event,
            line=entry.line,
            meta=entry.meta or None,
            link=link,
            place=place,
            comment=entry.comment or None,
        )

    def comment_line(self, place: int, comment: str) -> None:
        if comment != self.entries[place].comment:
            self.trigger_event(LineCommented, place=place, comment=comment)
