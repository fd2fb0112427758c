"""A stream of lines, as a game and each of its branches are, and the event that adds one."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import ClassVar

from eventsourcing.domain import Aggregate
from eventsourcing.utils import register_topic

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.record.record import Entry

_UNKNOWN_TIME = datetime.fromtimestamp(0, UTC).isoformat()


class StreamEvent(Aggregate.Event):
    """The base of every event that a store holds."""

    TOPIC: ClassVar[str]
    class_version = 2

    @property
    def stored_topic(self) -> str:
        return self.TOPIC

    @staticmethod
    def upcast_v1_v2(state: Json) -> None:
        """The first release stored no timestamps."""
        state["timestamp"] = _UNKNOWN_TIME


class LineAdded(StreamEvent):
    """It is stored under the `TOPIC` of its line's class, such as `divinare.card-played`."""

    TOPIC = "record.line-added"  # never stored, but the library needs one
    event: Event
    line: int | None = None  # its number in the file that it came from
    meta: Json | None = None
    link: str | None = None  # of the chain, which leaves out notes and branches
    place: int | None = None  # the index of a note that goes in above stored lines
    comment: str | None = None  # at the end of the line

    @property
    def stored_topic(self) -> str:
        return self.event.TOPIC

    def apply(self, stream: Stream) -> None:
        entry = Entry(self.event, self.line, self.meta, self.comment or "")
        if self.place is None:
            stream.entries.append(entry)
        else:
            stream.entries.insert(self.place, entry)
        if self.link:
            stream.links.append(self.link)


class LineCommented(StreamEvent):
    """Comments are outside the chain, so a stored line may get one later."""

    TOPIC = "record.line-commented"
    place: int  # the line's index
    comment: str

    def apply(self, stream: Stream) -> None:
        stream.entries[self.place] = stream.entries[self.place]._replace(comment=self.comment)


# The library registers only the events that are nested in an aggregate. These belong to two.
register_topic(LineAdded.TOPIC, LineAdded)
register_topic(LineCommented.TOPIC, LineCommented)


class Stream(Aggregate):
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.links: list[str] = []  # the chain as it was when each line was added

    def append(self, entry: Entry, *, link: str | None = None, place: int | None = None) -> None:
        self.trigger_event(
            LineAdded,
            event=entry.event,
            line=entry.line,
            meta=entry.meta or None,
            link=link,
            place=place,
            comment=entry.comment or None,
        )

    def comment_line(self, index: int, comment: str) -> None:
        if comment != self.entries[index].comment:
            self.trigger_event(LineCommented, place=index, comment=comment)
