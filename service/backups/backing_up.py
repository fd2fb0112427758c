"""A backup is a SQLite store with every event of either kind of store, tokens and seeds too."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from eventsourcing.persistence import StoredEvent

from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.messages import Message
from tablelog.service.application import GameStore
from tablelog.service.files.atomic import atomic_write, write_failed

_BATCH = 5_000
SIDE_FILES = ("-wal", "-shm")


def events_of(store: GameStore) -> Iterator[Sequence[StoredEvent]]:
    """All events so far, in batches. They are not decoded, so a damaged one is copied as it is."""
    position, newest = 0, store.newest_position()
    while position < newest and (batch := store.notifications_after(position, _BATCH)):
        yield [event for event in batch if event.id <= newest]
        position = batch[-1].id


def back_up(store: GameStore, path: Path) -> int:
    """Gives the number of events. The file is there whole, or not at all."""
    if any(os.path.lexists(f"{path}{side}") for side in ("", *SIDE_FILES)):
        raise ConflictError(
            Message("there is already a file {path}; a backup never replaces one", path=str(path))
        )
    if not path.absolute().parent.is_dir():
        raise TablelogError(Message("there is no folder {folder}", folder=str(path.parent)))
    try:
        with atomic_write(path, private=True) as draft:
            return _copy_events(store, draft)
    except OSError as error:
        raise write_failed(path, error) from None


def _copy_events(store: GameStore, path: Path) -> int:
    try:
        with closing(GameStore(str(path))) as copy:
            with copy.database.replacing_events() as replace_events:
                replace_events(events_of(store))
            events = copy.newest_position()
            copy.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # so that one file holds it all
            return events
    finally:
        for side in SIDE_FILES:
            Path(f"{path}{side}").unlink(missing_ok=True)
