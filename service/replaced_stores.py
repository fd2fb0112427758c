"""What a store knew before a restore took its place, which the backup cannot know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.aggregate.lines import StreamEvent
from tablelog.domain.errors import DamagedError, StoreError
from tablelog.service.application import GameStore
from tablelog.service.store.topics import event_class

_PREFIX, _SUFFIX = "before-restore-", ".sqlite"


def new_copy_beside(backup: Path) -> Path:
    """Where what a store holds is kept before it is replaced."""
    return backup.with_name(f"{_PREFIX}{datetime.now():%Y%m%d-%H%M%S-%f}{_SUFFIX}")


def copies_beside(backup: Path) -> list[Path]:
    """Oldest first. A restore of the wrong backup must not make the next one forget."""
    return sorted(backup.parent.glob(f"{_PREFIX}*{_SUFFIX}"))


class History(NamedTuple):
    """One stream of one store, as far as it can be read."""

    events: Sequence[tuple[str, StreamEvent]] = ()  # each with its topic
    doubtful_at: int | None = None  # the last version at which a token may have been lost

    @property
    def length(self) -> int:
        return max((event.originator_version for _, event in self.events), default=0)

    def tokens(self) -> Iterator[StoredGame.TokenIssued]:
        return (event for _, event in self.events if isinstance(event, StoredGame.TokenIssued))


UNREADABLE = History((), 2**63)


def history_in(store: GameStore, stream: UUID) -> History:
    try:
        with store.database.failures():
            rows = store.recorder.select_events(stream)
    except StoreError:
        return UNREADABLE
    events: list[tuple[str, StreamEvent]] = []
    doubtful, expected = None, 1
    for row in rows:
        if row.originator_version != expected:
            doubtful = row.originator_version - 1
        expected = row.originator_version + 1
        try:
            events.append((row.topic, store.mapper.to_domain_event(row)))  # type: ignore[arg-type]
        except DamagedError:
            if _may_be_a_token(row):
                doubtful = row.originator_version
    return History(events, doubtful)


def _may_be_a_token(row: StoredEvent) -> bool:
    try:
        return event_class(row.topic) is StoredGame.TokenIssued
    except ValueError:
        return True


class ReplacedStore:
    """The copy that a restore kept. It may be damaged, or no database at all."""

    def __init__(self, path: Path, closing_later: ExitStack) -> None:
        self._store: GameStore | None = None
        if path.is_file() and path.stat().st_size:
            with suppress(StoreError):
                self._store = closing_later.enter_context(closing(GameStore(str(path))))

    def history(self, stream: UUID) -> History:
        return history_in(self._store, stream) if self._store else UNREADABLE
