"""A backup is a SQLite store with every event, tokens and seeds too, from either kind."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from eventsourcing.persistence import StoredEvent

from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.service.application import GameStore
from tablelog.service.files.writing import sync_folder_of

_BATCH = 5_000
SIDE_FILES = ("-wal", "-shm")


def events_of(store: GameStore) -> Iterator[Sequence[StoredEvent]]:
    """As they stand now. They are not decoded, so a damaged one is copied as it is."""
    position, newest = 0, store.newest_position()
    while position < newest and (batch := store.notifications_after(position, _BATCH)):
        yield [event for event in batch if event.id <= newest]
        position = batch[-1].id


def back_up(store: GameStore, path: Path) -> int:
    """Gives the number of events. The file is there whole, or not at all."""
    if any(os.path.lexists(f"{path}{side}") for side in ("", *SIDE_FILES)):
        raise ConflictError(f"there is already a file {path}; a backup never replaces one")
    if not path.absolute().parent.is_dir():
        raise TablelogError(f"there is no folder {path.parent}")
    draft = path.with_name(f".tablelog-{os.urandom(6).hex()}")
    try:
        with closing(GameStore(str(draft))) as copy:
            with copy.database.replacing_events() as put:
                put(events_of(store))
            events = copy.newest_position()
            copy.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        draft.replace(path)
    finally:
        for side in ("", *SIDE_FILES):
            Path(f"{draft}{side}").unlink(missing_ok=True)
    sync_folder_of(path)
    return events
