"""A backup is a SQLite store with every event, tokens and seeds too, from either kind."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from eventsourcing.persistence import StoredEvent

from tablelog.domain.errors import ConflictError, NotFoundError, StoreError, TablelogError
from tablelog.replays.files import sync_folder_of
from tablelog.service.application import GameStore

_BATCH = 5_000
_SIDE_FILES = ("-wal", "-shm")


def _events(store: GameStore) -> Iterator[Sequence[StoredEvent]]:
    """As they stand now. They are not decoded, so a damaged one is copied as it is."""
    position, newest = 0, store.newest_position()
    while position < newest and (batch := store.notifications_after(position, _BATCH)):
        yield [event for event in batch if event.id <= newest]
        position = batch[-1].id


def back_up(store: GameStore, path: Path) -> int:
    """Gives the number of events. The file is there whole, or not at all."""
    if any(os.path.lexists(f"{path}{side}") for side in ("", *_SIDE_FILES)):
        raise ConflictError(f"there is already a file {path}; a backup never replaces one")
    if not path.absolute().parent.is_dir():
        raise TablelogError(f"there is no folder {path.parent}")
    draft = path.with_name(f".tablelog-{os.urandom(6).hex()}")
    try:
        with closing(GameStore(str(draft))) as copy:
            copy.database.replace_events(_events(store))
            events = copy.newest_position()
            copy.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        draft.replace(path)
    finally:
        for side in ("", *_SIDE_FILES):
            Path(f"{draft}{side}").unlink(missing_ok=True)
    sync_folder_of(path)
    return events


def restore(backup: Path, address: str, *, replace: bool) -> tuple[int, Path | None]:
    """Gives the number of events, and where what the store held before is kept."""
    if not backup.is_file() or not backup.stat().st_size:
        raise NotFoundError(f"there is no backup {backup}")
    if "://" not in address and Path(address).exists() and backup.samefile(address):
        raise TablelogError("the backup and the store are the same file; name the store")
    kept = backup.with_name(f"before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
    with closing(GameStore(str(backup))) as source:
        events = sum(map(len, _events(source)))  # so that a damaged backup changes nothing
        store, is_kept = _safe_to_replace(address, kept, replace)
        with closing(store):
            store.database.replace_events(_events(source))
    return events, kept if is_kept else None


def _safe_to_replace(address: str, kept: Path, replace: bool) -> tuple[GameStore, bool]:
    """The store, once all that it holds is safe elsewhere."""
    store = None
    try:
        store = GameStore(address)
        if holds := bool(store.newest_position()):
            if not replace:
                reason = (
                    "the store is not empty; a backup would take the place of all that it holds"
                )
                raise ConflictError(reason).on_the_command_line("add --replace")
            back_up(store, kept)
        return store, holds
    except TablelogError as error:
        if store:
            store.close()
        broken = isinstance(error, StoreError) and str(error).endswith(
            ("is damaged", "not a database")
        )
        if not (replace and broken and "://" not in address):
            raise
    # With its side files, which SQLite would otherwise play onto the new one.
    for side in (*_SIDE_FILES, ""):
        if Path(f"{address}{side}").exists():
            shutil.move(f"{address}{side}", f"{kept}{side}")
    return GameStore(address), True
