"""The embedded store: one SQLite file."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, cast
from urllib.parse import quote
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteFactory,
    SQLiteRecorder,
)
from eventsourcing.utils import Environment

from tablelog.domain.errors import StoreError
from tablelog.service.store.database import APPLICATION, Database, SqlCursor, predecessors

_LOCK_SECONDS = 5
_OLDEST = (3, 35)
_IS_STORED = "SELECT 1 FROM stored_events WHERE originator_id = ? AND originator_version = ?"
_CAUSES = {
    "locked": f"is locked by another program, and stayed so for {_LOCK_SECONDS} seconds",
    "readonly": "is read-only",
    "not a database": "is not a database",
    "malformed": "is damaged",
    "is full": "cannot be written: the disk is full",
    "unable to open": "cannot be opened: it or its folder is missing, or is read-only",
}


class _Recorder(SQLiteApplicationRecorder):
    # A short cut (see `fields`): the library parses the same id again for each event of a game.
    convert_originator_id = staticmethod(lru_cache(maxsize=1)(UUID))

    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **more: Any
    ) -> Sequence[int] | None:
        positions = super()._insert_events(c, stored_events, **more)  # which takes the lock
        for stream, version in predecessors(stored_events):
            c.execute(_IS_STORED, (UUID(str(stream)).hex, version))
            if c.fetchone() is None:
                raise IntegrityError
        return positions


class _Factory(SQLiteFactory):
    application_recorder_class = _Recorder


class SQLite(Database):
    ERRORS = (sqlite3.Error, PersistenceError, OSError)
    PLACEHOLDER, TRACKING_TABLE, EVENTS_TABLE = "?", "tracking", "stored_events"
    JOINED = "CAST(group_concat(topic || state, '') AS BLOB)"
    factory: SQLiteFactory

    def __init__(self, address: str) -> None:
        self.name = address
        path = Path(address).absolute()
        if sqlite3.sqlite_version_info < _OLDEST:
            raise StoreError(
                f"a store needs SQLite 3.35 or later; this Python has {sqlite3.sqlite_version}"
            )
        with self.failures():
            if path.is_dir():
                raise StoreError(f"the store {address} is a folder, not a database")
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                # It holds hidden cards and seeds.
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            self._uri = uri_of(path) + _opening(path)
        settings = {
            "SQLITE_DBNAME": self._uri,
            "SQLITE_LOCK_TIMEOUT": str(_LOCK_SECONDS),
            "CREATE_TABLE": "no",
        }
        self.factory = _Factory(Environment(APPLICATION, settings))

    def transaction(self, *, write: bool = False) -> AbstractContextManager[SqlCursor]:
        return self.factory.datastore.transaction(commit=write)

    def has_tables(self) -> bool:
        # Not through the library, which would switch a stranger's database to WAL.
        with closing(sqlite3.connect(self._uri, timeout=_LOCK_SECONDS, uri=True)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if tables and "tablelog_store" not in tables:
                raise StoreError(f"{self.name} is a database of another program, not a store")
            if not tables:
                _switch_to_wal(connection)
        return bool(tables)

    def create_library_tables(self, cursor: SqlCursor) -> None:
        self.keep_writers_out(cursor)
        recorder = self.factory.process_recorder()  # has both: events and tracking
        for statement in cast(SQLiteRecorder, recorder).create_table_statements:
            cursor.execute(statement)

    def keep_writers_out(self, cursor: SqlCursor) -> None:
        # A transaction that reads first cannot wait for another writer; this one can.
        cursor.execute("COMMIT")
        cursor.execute("BEGIN IMMEDIATE")

    def is_broken(self, error: Exception) -> bool:
        return "malformed" in str(error) or "not a database" in str(error)

    def explain(self, error: Exception) -> str:
        if isinstance(error, OSError):
            return f"cannot be opened: {error.strerror}"
        known = (cause for sign, cause in _CAUSES.items() if sign in str(error))
        return next(known, f"failed: {error}")


def uri_of(path: PurePath) -> str:
    """The library takes any name that holds ":memory:" for one; a URI spells the colons out.

    SQLite allows no host in it, so a UNC path keeps its two slashes after an empty one.
    """
    drive = path.drive if path.drive.endswith(":") else ""
    rest = quote(os.fsencode(path.as_posix().removeprefix(drive)))
    return f"file://{f'/{drive}' * bool(drive)}{rest}"


def _opening(path: Path) -> str:
    """A store that cannot be written gets no side files, which would lock its owner out."""
    if all(os.access(own, os.W_OK) for own in (path, path.resolve().parent)):
        return ""
    in_use = Path(f"{path.resolve()}-wal").exists()
    return "?mode=ro" if in_use else "?mode=ro&immutable=1"


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock by itself, and first uses can come at the same time."""
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
