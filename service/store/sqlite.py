"""The embedded store: one SQLite file."""

from __future__ import annotations

import os
import sqlite3
import time
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from tablelog.domain.aggregate import Fact
from tablelog.domain.errors import StoreError
from tablelog.service.store.database import Database, Games, all_decoded

_LOCK_SECONDS = 5
_STREAM = (
    "SELECT originator_version, topic, state FROM stored_events"
    " WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version"
)
_CAUSES = {
    "locked": f"is locked by another program, and stayed so for {_LOCK_SECONDS} seconds",
    "readonly": "is read-only",
    "not a database": "is not a database",
    "malformed": "is damaged",
    "is full": "cannot be written: the disk is full",
    "unable to open": "cannot be opened: it or its folder is missing, or is read-only",
}


class SQLite(Database):
    ERRORS = (sqlite3.Error, PersistenceError, OSError)

    def __init__(self, address: str) -> None:
        self.name = address
        path = Path(address).absolute()
        # The library takes any name that holds ":memory:" for one; a URI spells the colons out.
        self._uri = path.as_uri()
        with self.failures():
            if path.is_dir():
                raise StoreError(f"the store {address} is a folder, not a database")
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                # It holds hidden cards and seeds.
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            self.games = Games(
                {
                    "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                    "SQLITE_DBNAME": self._uri,
                    "SQLITE_LOCK_TIMEOUT": str(_LOCK_SECONDS),
                }
            )
        self._recorder: Any = self.games.recorder

    def transaction(self, *, write: bool = False) -> AbstractContextManager[Any]:
        opened: AbstractContextManager[Any] = self._recorder.datastore.transaction(commit=write)
        return opened

    def facts(self, stream: UUID, after: int) -> list[Fact]:
        # The library's way builds a row, a UUID and two objects for each event: thrice the time.
        with self._recorder.datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor().sqlite_cursor
            cursor.row_factory = None
            rows = cursor.execute(_STREAM, (stream.hex, after)).fetchall()
        return all_decoded(stream, *zip(*rows, strict=True)) if rows else []

    def has_tables(self) -> bool:
        # Not through the library, which would switch a stranger's database to WAL.
        with closing(sqlite3.connect(self._uri, _LOCK_SECONDS, uri=True)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if tables and "tablelog_store" not in tables:
                raise StoreError(f"{self.name} is a database of another program, not a store")
            if not tables:
                _switch_to_wal(connection)
        return bool(tables)

    def create_event_table(self, cursor: Any) -> None:
        # A transaction that reads first cannot wait for another writer; this one can.
        cursor.execute("COMMIT")
        cursor.execute("BEGIN IMMEDIATE")
        for statement in self._recorder.create_table_statements:
            cursor.execute(statement)

    def explain(self, error: Exception) -> str:
        if isinstance(error, OSError):
            return f"cannot be opened: {error.strerror}"
        known = (cause for sign, cause in _CAUSES.items() if sign in str(error))
        return next(known, f"failed: {error}")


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
