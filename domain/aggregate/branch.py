"""A stored what-if. It is a stream of its own, so it leaves the version of its game as it is."""

from __future__ import annotations

from typing import Literal, Self
from uuid import UUID, uuid5

from eventsourcing.domain import Aggregate

from tablelog.domain.aggregate.stream import Stream, StreamEvent
from tablelog.domain.data import Json
from tablelog.domain.events.refs import Ref, parse_ref
from tablelog.domain.record.record import Branch


class BranchAggregate(Stream):
    TOPIC = "record.branch"

    class Event(StreamEvent):
        pass

    class Created(Event, Aggregate.Created):
        TOPIC = "record.branch-forked"
        originator_topic: Literal["record.branch"]
        name: str
        parent: str
        fork: Ref
        line: int | None = None
        meta: Json | None = None
        comment: str = ""

        @staticmethod
        def upcast_v1_v2(state: Json) -> None:
            state["fork"] = parse_ref(state.pop("before"))._asdict()
            state["originator_topic"] = BranchAggregate.TOPIC
            StreamEvent.upcast_v1_v2(state)

    class Commented(Event):
        TOPIC = "record.branch-commented"
        comment: str

        def apply(self, stored: BranchAggregate) -> None:
            stored.heading = stored.heading._replace(comment=self.comment)

    class Renamed(Event):
        """The branch or its parent has a new name."""

        TOPIC = "record.branch-renamed"
        name: str
        parent: str

        def apply(self, stored: BranchAggregate) -> None:
            stored.heading = stored.heading._replace(name=self.name, parent=self.parent)

    class Deleted(Event):
        TOPIC = "record.branch-deleted"

        def apply(self, stored: BranchAggregate) -> None:
            stored.deleted = True

    def __init__(
        self,
        id: UUID,
        name: str,
        parent: str,
        fork: Ref,
        line: int | None,
        meta: Json | None,
        comment: str = "",
    ) -> None:
        super().__init__()
        self.heading = Branch(name, parent, fork, line=line, meta=meta, comment=comment)
        self.deleted = False

    @staticmethod
    def create_id(game: UUID, number: int) -> UUID:
        """A game's branches count from 1."""
        return uuid5(game, f"branch {number}")

    @classmethod
    def fork(cls, game: UUID, number: int, branch: Branch) -> Self:
        return cls(
            id=cls.create_id(game, number),
            name=branch.name,
            parent=branch.parent,
            fork=branch.fork,
            line=branch.line,
            meta=branch.meta,
            comment=branch.comment,
        )

    def rename(self, name: str, parent: str) -> None:
        if (name, parent) != (self.heading.name, self.heading.parent):
            self.trigger_event(self.Renamed, name=name, parent=parent)

    def comment_heading(self, comment: str) -> None:
        if comment != self.heading.comment:
            self.trigger_event(self.Commented, comment=comment)

    def delete(self) -> None:
        self.trigger_event(self.Deleted)

    @property
    def branch(self) -> Branch:
        return self.heading._replace(entries=tuple(self.entries))
