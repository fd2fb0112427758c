"""What SQLite and PostgreSQL have in common: the store's format, and how failures are told."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, ClassVar, Protocol
from uuid import UUID

from eventsourcing.persistence import InfrastructureFactory, IntegrityError, StoredEvent

from tablelog.domain.errors import StoreError

APPLICATION = "tablelog"  # PostgreSQL's tables are named after it
FORMAT = 3
_FIRST_FORMAT = 1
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

Row = Mapping[str, Any]
Batches = Iterable[Sequence[StoredEvent]]


class BrokenStoreError(StoreError):
    """The database itself is damaged, not one game in it."""

    def __init__(self, message: str, store: str) -> None:
        super().__init__(message)
        self.store = store

    def __reduce__(self) -> tuple[object, ...]:  # It may come back from a worker process.
        return BrokenStoreError, (str(self), self.store)


def predecessors(events: Sequence[StoredEvent]) -> list[tuple[UUID | str, int]]:
    """The stored events that new ones follow, by stream and version.

    A writer that read a game before a restore finds its own gone, and must read again.
    """
    first = {event.originator_id: event.originator_version for event in reversed(events)}
    return [(stream, version - 1) for stream, version in first.items() if version > 1]


class SqlCursor(Protocol):
    def execute(self, statement: str, values: Sequence[object] = ..., /) -> object: ...

    def executemany(self, statement: str, rows: Iterable[Sequence[object]], /) -> object: ...

    def fetchall(self) -> Sequence[Row]: ...


class Database(ABC):
    ERRORS: ClassVar[tuple[type[Exception], ...]]
    PLACEHOLDER: ClassVar[str]  # for a value in a statement
    TRACKING_TABLE: ClassVar[str]
    EVENTS_TABLE: ClassVar[str]
    JOINED: ClassVar[str]  # the SQL for a stream's topics and states as one string of bytes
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
    def explain(self, error: Exception) -> str: ...

    def is_broken(self, error: Exception) -> bool:
        return False

    @contextmanager
    def failures(self) -> Iterator[None]:
        """Any failure but a write conflict becomes a `StoreError` that says which it is."""
        try:
            yield
        except IntegrityError:
            raise
        except self.ERRORS as error:
            message = f"the store {self.name} {self.explain(error)}"
            if self.is_broken(error):
                raise BrokenStoreError(message, self.name) from None
            raise StoreError(message) from None

    def rows(self, statement: str, *values: object) -> Sequence[Row]:
        with self.failures(), self.transaction() as cursor:
            cursor.execute(statement, values)
            return cursor.fetchall()

    def joined(self, stream: UUID, version: int) -> bytes:
        """A stream's events up to a version. As one row they cost a tenth of what all would."""
        asked = (
            f"SELECT {self.JOINED} AS joined FROM {self.EVENTS_TABLE} WHERE "
            f"originator_id = {self.PLACEHOLDER} AND originator_version <= {self.PLACEHOLDER}"
        )
        return bytes(self.rows(asked, stream.hex, version)[0]["joined"] or b"")

    def open(self) -> None:
        """Makes a new store's tables. An older store stays as it is until it is written to."""
        with self.failures():
            if not self.has_tables():
                self._apply_schema()
        rows = self.rows("SELECT value FROM tablelog_store WHERE name = 'format'")
        found = rows[0]["value"] if rows else "none"
        if found not in range(_FIRST_FORMAT, FORMAT + 1):
            raise StoreError(
                f"the store {self.name} is from a newer release: it has format {found}, "
                f"and this tablelog reads formats up to {FORMAT}"
            )
        self.format = int(found)

    def upgrade(self) -> None:
        """Comes before every write. From then on, older releases refuse the store."""
        if self.format < FORMAT:
            self._apply_schema()
            self.format = FORMAT

    @contextmanager
    def replacing_events(self) -> Iterator[Callable[[Batches], None]]:
        """Keeps writers out, and gives the function that puts other events in place of all.

        It is one transaction, so that readers see the old store or the new.
        """
        self.upgrade()
        with self.failures(), self.transaction(write=True) as cursor:
            self.keep_writers_out(cursor)
            yield partial(self._replace_events, cursor)

    def _replace_events(self, cursor: SqlCursor, batches: Batches) -> None:
        columns = "originator_id, originator_version, topic, state"
        marks = ", ".join([self.PLACEHOLDER] * 4)
        cursor.execute("UPDATE tablelog_store SET value = value WHERE name = 'format'")
        for table in (self.EVENTS_TABLE, self.TRACKING_TABLE, "tablelog_listing"):
            cursor.execute(f"DELETE FROM {table}")
        for batch in batches:
            rows = [
                (UUID(str(e.originator_id)).hex, e.originator_version, e.topic, e.state)
                for e in batch
            ]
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
