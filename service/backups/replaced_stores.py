"""What a store knew before a restore took its place, which the backup cannot know."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.stream import StreamEvent
from tablelog.domain.errors import DamagedError, StoreError
from tablelog.service.application import GameStore
from tablelog.service.store.topics import UnknownTopicError, event_class

_PREFIX, _SUFFIX = "before-restore-", ".sqlite"


def new_copy_beside(backup: Path) -> Path:
    """Where what a store holds is kept before it is replaced."""
    return backup.with_name(f"{_PREFIX}{datetime.now():%Y%m%d-%H%M%S-%f}{_SUFFIX}")


def copies_beside(backup: Path) -> list[Path]:
    """Oldest first. They hold the revocations that a restore of an older backup took away."""
    return sorted(backup.parent.glob(f"{_PREFIX}*{_SUFFIX}"))


class History(NamedTuple):
    """One stream of one store, as far as it can be read."""

    events: Sequence[StreamEvent] = ()
    token_lost_at: int | None = None  # the last version at which a token may have been lost

    @property
    def length(self) -> int:
        return max((event.originator_version for event in self.events), default=0)

    def tokens(self) -> Iterator[GameAggregate.TokenIssued]:
        return (event for event in self.events if isinstance(event, GameAggregate.TokenIssued))


UNREADABLE = History(events=(), token_lost_at=sys.maxsize)


def history_in(store: GameStore | None, stream: UUID) -> History:
    if store is None:
        return UNREADABLE
    try:
        with store.database.failures():
            rows = store.recorder.select_events(stream)
    except StoreError:
        return UNREADABLE
    events: list[StreamEvent] = []
    token_lost_at = None
    expected = 1
    for row in rows:
        if row.originator_version != expected:
            token_lost_at = row.originator_version - 1
        expected = row.originator_version + 1
        try:
            events.append(store.mapper.to_domain_event(row))
        except DamagedError:
            if _may_be_a_token(row):
                token_lost_at = row.originator_version
    return History(events, token_lost_at)


def _may_be_a_token(row: StoredEvent) -> bool:
    try:
        return event_class(row.topic) is GameAggregate.TokenIssued
    except UnknownTopicError:
        return True


def open_copy(path: Path, stack: ExitStack) -> GameStore | None:
    """A copy that a restore kept. None if it is too damaged to open, or no database at all."""
    if path.is_file() and path.stat().st_size:
        with suppress(StoreError):
            return stack.enter_context(closing(GameStore(str(path))))
    return None
