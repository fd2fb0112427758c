"""What SQLite and PostgreSQL have in common: the store's format, and how failures are reported."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, ClassVar, Protocol, cast
from uuid import UUID

from eventsourcing.persistence import InfrastructureFactory, IntegrityError, StoredEvent

from tablelog.domain.errors import StoreError
from tablelog.domain.messages import Message, template

APPLICATION = "tablelog"  # PostgreSQL's tables are named after it
FORMAT = 3
_FIRST_FORMAT = 1
_ANY_VERSION = 2**31 - 1
# They make a new store and upgrade an older one alike, and may be run twice.
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS tablelog_store (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS tablelog_listing"
    " (id TEXT PRIMARY KEY, created BIGINT NOT NULL, game TEXT NOT NULL)",
    "DROP TABLE IF EXISTS tablelog_games",
    "DROP TABLE IF EXISTS tablelog_results",
    "DELETE FROM tablelog_store WHERE name = 'followed'",
)
_IS_OLDER = f"EXISTS (SELECT 1 FROM tablelog_store WHERE name = 'format' AND value < {FORMAT})"
_SET_FORMAT = (
    f"INSERT INTO tablelog_store VALUES ('format', {FORMAT}) ON CONFLICT (name)"
    " DO UPDATE SET value = excluded.value WHERE tablelog_store.value < excluded.value"
)
# Followers of the log and restores begin with this write, so that they take turns.
LOCK_FORMAT_ROW = "UPDATE tablelog_store SET value = value WHERE name = 'format'"

# Failures that both kinds of database have.
LOCKED = template(
    "the store {store} is locked by another program, and stayed so for {seconds} seconds"
)
READ_ONLY = template("the store {store} is read-only")
DISK_FULL = template("the store {store} cannot be written: the disk is full")
FAILED = template("the store {store} failed: {reason}")

Row = Mapping[str, Any]
Batches = Iterable[Sequence[StoredEvent]]


class BrokenStoreError(StoreError):
    """The database itself is damaged, not one game in it."""

    def __init__(self, message: Message, store: str) -> None:
        super().__init__(message)
        self.store = store


def predecessors(events: Sequence[StoredEvent]) -> list[tuple[UUID | str, int]]:
    """The stored events that new ones follow, by stream and version.

    A restore may have deleted them since the writer read the game. It must then read again.
    """
    first = {event.originator_id: event.originator_version for event in reversed(events)}
    return [(stream, version - 1) for stream, version in first.items() if version > 1]


def as_row(event: StoredEvent) -> tuple[str, int, str, bytes]:
    return cast(UUID, event.originator_id).hex, event.originator_version, event.topic, event.state


class SqlCursor(Protocol):
    def execute(self, statement: str, values: Sequence[object] = ..., /) -> object: ...

    def executemany(self, statement: str, rows: Iterable[Sequence[object]], /) -> object: ...

    def fetchall(self) -> Sequence[Row]: ...


class Database(ABC):
    ERRORS: ClassVar[tuple[type[Exception], ...]]
    PLACEHOLDER: ClassVar[str]  # for a value in a statement
    TRACKING_TABLE: ClassVar[str]
    EVENTS_TABLE: ClassVar[str]
    STREAM_BYTES: ClassVar[str]  # the SQL for a stream's topics and states as one string of bytes
    name: str  # as messages give it: never with a password
    factory: InfrastructureFactory[Any]
    format: int

    @abstractmethod
    def transaction(self, *, write: bool = False) -> AbstractContextManager[SqlCursor]: ...

    @abstractmethod
    def has_tables(self) -> bool:
        """Whether it is a store already. Raises if it is something else."""

    @abstractmethod
    def create_library_tables(self, cursor: SqlCursor) -> None:
        """Also keeps other processes from creating tables until the transaction ends."""

    @abstractmethod
    def keep_writers_out(self, cursor: SqlCursor) -> None:
        """Until the transaction ends."""

    @abstractmethod
    def explain(self, error: Exception) -> Message: ...

    def is_broken(self, error: Exception) -> bool:
        return False

    def outside_commits(self) -> int | None:
        """A number that changes whenever another process commits. None where nothing tells."""
        return None

    @contextmanager
    def failures(self) -> Iterator[None]:
        """Any failure but a write conflict becomes a `StoreError` that says which it is."""
        try:
            yield
        except IntegrityError:
            raise
        except self.ERRORS as error:
            message = self.explain(error)
            if self.is_broken(error):
                raise BrokenStoreError(message, self.name) from None
            raise StoreError(message) from None

    def rows(self, statement: str, *values: object) -> Sequence[Row]:
        with self.failures(), self.transaction() as cursor:
            cursor.execute(statement, values)
            return cursor.fetchall()

    def stream_bytes(self, stream: UUID, version: int = _ANY_VERSION) -> bytes:
        """A stream's events up to a version, in one row, which is ten times faster to read."""
        query = (
            f"SELECT {self.STREAM_BYTES} AS joined FROM {self.EVENTS_TABLE} WHERE "
            f"originator_id = {self.PLACEHOLDER} AND originator_version <= {self.PLACEHOLDER}"
        )
        return bytes(self.rows(query, stream.hex, version)[0]["joined"] or b"")

    def open(self) -> None:
        """Makes a new store's tables. An older store stays as it is until it is written to."""
        with self.failures():
            if not self.has_tables():
                self._apply_schema()
        rows = self.rows("SELECT value FROM tablelog_store WHERE name = 'format'")
        found = rows[0]["value"] if rows else "none"
        if found not in range(_FIRST_FORMAT, FORMAT + 1):
            raise StoreError(
                Message(
                    "the store {store} is from a newer release: it has format {found}, "
                    "and this tablelog reads formats up to {known}",
                    store=self.name,
                    found=found,
                    known=FORMAT,
                )
            )
        self.format = int(found)

    def upgrade(self) -> None:
        """Comes before every write. From then on, older releases refuse the store."""
        if self.format < FORMAT:
            self._apply_schema()
            self.format = FORMAT

    @contextmanager
    def replacing_events(self) -> Iterator[Callable[[Batches], None]]:
        """Keeps writers out, and gives a function that replaces all events with others.

        It is one transaction, so that readers see the old store or the new.
        """
        self.upgrade()
        with self.failures(), self.transaction(write=True) as cursor:
            self.keep_writers_out(cursor)
            yield partial(self._replace_events, cursor)

    def clear_read_model(self, cursor: SqlCursor) -> None:
        cursor.execute(f"DELETE FROM {self.TRACKING_TABLE}")
        cursor.execute("DELETE FROM tablelog_listing")

    def _replace_events(self, cursor: SqlCursor, batches: Batches) -> None:
        columns = "originator_id, originator_version, topic, state"
        marks = ", ".join([self.PLACEHOLDER] * 4)
        cursor.execute(LOCK_FORMAT_ROW)
        cursor.execute(f"DELETE FROM {self.EVENTS_TABLE}")
        self.clear_read_model(cursor)
        for batch in batches:
            rows = [as_row(event) for event in batch]
            cursor.executemany(
                f"INSERT INTO {self.EVENTS_TABLE} ({columns}) VALUES ({marks})", rows
            )

    def _apply_schema(self) -> None:
        with self.failures(), self.transaction(write=True) as cursor:
            self.create_library_tables(cursor)
            for statement in _SCHEMA:
                cursor.execute(statement)
            # This release may judge a game differently, so the list of games is made anew.
            for table in (self.TRACKING_TABLE, "tablelog_listing"):
                cursor.execute(f"DELETE FROM {table} WHERE {_IS_OLDER}")
            cursor.execute(_SET_FORMAT)
