"""The embedded store: one SQLite file."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import lru_cache
from pathlib import Path, PurePath
from threading import Lock
from typing import Any, cast
from urllib.parse import quote
from uuid import UUID

from eventsourcing.persistence import (
    ConnectionPoolClosedError,
    ConnectionUnavailableError,
    IntegrityError,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteDatastore,
    SQLiteFactory,
    SQLiteRecorder,
)
from eventsourcing.utils import Environment

from tablelog.domain.errors import StoreError
from tablelog.domain.messages import Message, template
from tablelog.service.files.system_reasons import system_reason
from tablelog.service.store.database import (
    APPLICATION,
    DISK_FULL,
    FAILED,
    LOCKED,
    READ_ONLY,
    Database,
    SqlCursor,
    as_row,
    predecessors,
)

_LOCK_SECONDS = 5
_OLDEST = (3, 35)
_LOCK_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_INSERT = "INSERT INTO stored_events (originator_id, originator_version, topic, state) VALUES {}"
_COUNT_STORED = (
    "SELECT count(*) FROM (VALUES {}) AS wanted CROSS JOIN stored_events"
    " ON originator_id = wanted.column1 AND originator_version = wanted.column2"
)
_ROWS_AT_ONCE = 100
_SELECT = (
    "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ?"
    " AND originator_version > ifnull(?, -1e18) AND originator_version <= ifnull(?, 1e18)"
    " ORDER BY originator_version {order} LIMIT ifnull(?, -1)"
)
_FAILURES: dict[int | None, str] = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_NOTADB: template("the store {store} is not a database"),
    sqlite3.SQLITE_CORRUPT: template("the store {store} is damaged"),
    sqlite3.SQLITE_CANTOPEN: template(
        "the store {store} cannot be opened: it or its folder is missing, or is read-only"
    ),
}


class _Recorder(SQLiteApplicationRecorder):
    # The log holds long runs of events with the same id.
    convert_originator_id = staticmethod(lru_cache(maxsize=1)(UUID))

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        """The library's own reads and parses the same id again for each event of a game."""
        query = _SELECT.format(order="DESC" if desc else "ASC")
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, (cast(UUID, originator_id).hex, gt, lte, limit))
            rows = cursor.fetchall()
        return [StoredEvent(originator_id, version, topic, state) for version, topic, state in rows]

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: object) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            # The insert comes first, because it takes the lock.
            _with_rows(cursor, _INSERT, [as_row(event) for event in stored_events])
            followed = [
                (cast(UUID, id).hex, version) for id, version in predecessors(stored_events)
            ]
            counts = _with_rows(cursor, _COUNT_STORED, followed)
            if sum(count for (count,) in counts) < len(followed):
                raise IntegrityError


def _with_rows(cursor: SqlCursor, statement: str, rows: Sequence[Sequence[object]]) -> list[Any]:
    """Many rows to a statement: after each, a thread must wait its turn for the interpreter."""
    found: list[Any] = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        cursor.execute(statement.format(marks), [value for row in some for value in row])
        found += cursor.fetchall()
    return found


class _Datastore(SQLiteDatastore):
    """Writes through one connection, which can therefore tell others' commits from its own."""

    def __init__(self, uri: str) -> None:
        super().__init__(uri, lock_timeout=_LOCK_SECONDS)
        self._uri, self._writing = uri, Lock()
        self._writer: SQLiteConnection | None = None

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        if not commit:
            with super().get_connection(commit=False) as reader:
                yield reader
            return
        if not self._writing.acquire(timeout=_LOCK_SECONDS):
            raise ConnectionUnavailableError(Message("another request keeps writing"))
        try:
            self._writer = self._writer or self._new_writer()
            yield self._writer
        finally:
            self._writing.release()

    def _new_writer(self) -> SQLiteConnection:
        if self.pool.closed:
            raise ConnectionPoolClosedError
        connection = sqlite3.connect(
            self._uri,
            timeout=_LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)

    def close(self) -> None:
        super().close()
        with self._writing:
            if self._writer:
                self._writer.close()
            self._writer = None


class _Factory(SQLiteFactory):
    application_recorder_class = _Recorder

    def __init__(self, uri: str) -> None:
        """The library's own would make a datastore from the environment."""
        self.env = Environment(APPLICATION, {"CREATE_TABLE": "no"})
        self.datastore = _Datastore(uri)


class SQLite(Database):
    ERRORS = (sqlite3.Error, PersistenceError, OSError)
    PLACEHOLDER = "?"
    TRACKING_TABLE = "tracking"
    EVENTS_TABLE = "stored_events"
    STREAM_BYTES = "CAST(group_concat(topic || state, '') AS BLOB)"
    factory: SQLiteFactory

    def __init__(self, address: str) -> None:
        self.name = address
        path = Path(address).absolute()
        if sqlite3.sqlite_version_info < _OLDEST:
            raise StoreError(
                Message(
                    "a store needs SQLite 3.35 or later; this Python has {version}",
                    version=sqlite3.sqlite_version,
                )
            )
        with self.failures():
            if path.is_dir():
                raise StoreError(
                    Message("the store {store} is a folder, not a database", store=address)
                )
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                # Only its owner may read it: it holds hidden cards and seeds.
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            self._uri = uri_of(path) + _uri_options(path)
        self.factory = _Factory(self._uri)

    def transaction(self, *, write: bool = False) -> AbstractContextManager[SqlCursor]:
        return self.factory.datastore.transaction(commit=write)

    def outside_commits(self) -> int:
        with self.failures(), self.factory.datastore.get_connection(commit=True) as writer:
            cursor = writer.cursor()
            cursor.execute("PRAGMA data_version")
            return int(cursor.fetchall()[0][0])

    def has_tables(self) -> bool:
        # Not through the library, which would switch a stranger's database to WAL.
        with closing(sqlite3.connect(self._uri, timeout=_LOCK_SECONDS, uri=True)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if tables and "tablelog_store" not in tables:
                raise StoreError(
                    Message(
                        "{store} is a database of another program, not a store", store=self.name
                    )
                )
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
        return _result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

    def explain(self, error: Exception) -> Message:
        if isinstance(error, OSError):
            return Message(
                "the store {store} cannot be opened: {reason}",
                store=self.name,
                reason=system_reason(error),
            )
        sentence = _FAILURES.get(_result_code(error), FAILED)
        return Message(sentence, store=self.name, seconds=_LOCK_SECONDS, reason=str(error))


def _result_code(error: BaseException) -> int | None:
    """SQLite's primary result code, also from an error that the library has wrapped."""
    if isinstance(error, PersistenceError) and error.__cause__:
        error = error.__cause__
    extended: int | None = getattr(error, "sqlite_errorcode", None)
    return None if extended is None else extended & 0xFF


def uri_of(path: PurePath) -> str:
    """The library takes any name with ":memory:" in it for a memory store, so this escapes colons.

    SQLite allows no host in a URI, so a UNC path keeps its two slashes after an empty host.
    """
    if path.drive.endswith(":"):
        rest = path.as_posix().removeprefix(path.drive)
        return f"file:///{path.drive}{quote(os.fsencode(rest))}"
    return f"file://{quote(os.fsencode(path.as_posix()))}"


def _uri_options(path: Path) -> str:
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
            if _result_code(error) not in _LOCK_CODES or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
