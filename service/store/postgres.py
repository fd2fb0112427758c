"""The shared store: one PostgreSQL database, for any number of processes."""

from __future__ import annotations

import re
import time
import weakref
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import (
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
    PostgresRecorder,
)
from eventsourcing.utils import Environment
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool, PoolTimeout

from tablelog.domain.errors import StoreError, TablelogError
from tablelog.domain.messages import Message, template
from tablelog.service.store.database import (
    APPLICATION,
    DISK_FULL,
    FAILED,
    LOCKED,
    READ_ONLY,
    Database,
    SqlCursor,
    predecessors,
)

_WAIT_SECONDS = 3
_WAIT_AGAIN_SECONDS = 0.2  # while the server is known to be away, so that requests do not pile up
_LOCK_SECONDS = 5
_SILENT_SECONDS = _LOCK_SECONDS + 1
_LONG_SECONDS = 600  # for an import or a restore of very many events
_CONNECTIONS = 8
# Two locks: with one, a late creator of tables and an early writer would wait for each other.
_CREATING = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'tablelog')})"
_APPENDING = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'tl-write')})"
# The statement sees the rows as they were before it waited for its turn. Locking those that the
# new ones follow tells whether a restore has deleted them meanwhile. LATERAL keeps that an index
# lookup, and puts it after the wait.
_INSERT = (
    f"WITH turn (taken) AS MATERIALIZED ({_APPENDING}), followed AS MATERIALIZED ("
    " SELECT 1 FROM turn, unnest(%b::uuid[], %b::bigint[]) AS last (id, version), LATERAL ("
    " SELECT 1 FROM tablelog_events WHERE turn.taken IS NOT NULL"
    " AND originator_id = last.id AND originator_version = last.version FOR KEY SHARE) AS old)"
    " INSERT INTO tablelog_events (originator_id, originator_version, topic, state)"
    " SELECT new.* FROM turn, unnest(%b::uuid[], %b::bigint[], %b::text[], %b::bytea[]) AS new"
    " WHERE (SELECT count(*) FROM followed) = %b"
)
# The URL may set any of these otherwise. Without them a pulled cable is noticed after minutes.
_DEFAULTS = {
    "connect_timeout": str(_WAIT_SECONDS),
    "tcp_user_timeout": "5000",
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "fallback_application_name": "tablelog",
}
_NO_ANSWER = template("the store {store} does not answer")
_WENT_AWAY = template(
    "the store {store} went away in the middle of a request; look whether it was carried out "
    "before repeating it"
)
_NO_PERMISSION = template(
    "the store {store} is read-only or closed to this user: permission is denied"
)
_FAILURES_BY_CLASS: dict[type[BaseException], str] = {
    psycopg.errors.ReadOnlySqlTransaction: READ_ONLY,
    psycopg.errors.InsufficientPrivilege: _NO_PERMISSION,
    psycopg.errors.LockNotAvailable: LOCKED,
    psycopg.errors.DiskFull: DISK_FULL,
    psycopg.errors.AdminShutdown: _WENT_AWAY,
    psycopg.errors.CrashShutdown: _WENT_AWAY,
    psycopg.errors.IdleInTransactionSessionTimeout: _WENT_AWAY,
    psycopg.errors.ConnectionTimeout: _NO_ANSWER,
    PoolTimeout: _NO_ANSWER,
}
# libpq gives a failed connection no code, only text. These choose our wording and nothing else.
_CONNECTION_FAILURES = {
    "read-only": READ_ONLY,
    "permission denied": _NO_PERMISSION,
    "authentication failed": template("the store {store} refuses this user or password"),
    "no password supplied": template("the store {store} asks for a password"),
    'database ".*" does not exist': template(
        "the store {store} does not exist; make the database with createdb"
    ),
    "resolve host|translate host": template(
        "the store {store} cannot be reached: its host is unknown"
    ),
    "refused|Is the server running|timeout expired": _NO_ANSWER,
    "closed the connection|terminating connection|connection is (lost|closed)": _WENT_AWAY,
}
_MALFORMED = Message(
    "the store's URL is malformed, and is not shown because it may hold a password. Write "
    "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for @, %2F for / and %25 for %"
)


def _settings(url: str) -> dict[str, str]:
    try:
        settings = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, ValueError):
        raise TablelogError(_MALFORMED) from None
    # A password with a bare @ or / spills into these.
    if "@" in settings.get("host", "")[1:] or re.search("[^0-9,]", settings.get("port", "")):
        raise TablelogError(_MALFORMED)
    return settings


def _may_be_shown(settings: dict[str, str]) -> bool:
    """False if a piece of a password may have been taken for something else."""
    others = (value for key, value in settings.items() if "password" not in key)
    return not any(re.search("(?i)@|password", value) for value in others)


class _Connection(psycopg.Connection[Any]):
    """Gives up on a silent server. A stalled one still answers TCP keep-alives."""

    silence_timeout: float = _SILENT_SECONDS

    def wait(self, gen: Any, *more: Any, **settings: Any) -> Any:
        return super().wait(self._within_time(gen), *more, **settings)

    def _within_time(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        ready, heard = None, time.monotonic()
        try:
            while True:
                if ready := (yield steps.send(ready)):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.silence_timeout:
                    self.pgconn.finish()
                    raise psycopg.errors.ConnectionTimeout("timeout expired")
        except StopIteration as stop:
            return stop.value


class _Datastore(PostgresDatastore):
    """The library's own takes no URL, and waits minutes for a dead server."""

    def __init__(self, settings: dict[str, str], schema: str) -> None:
        super().__init__(dbname="", host="", port="", user="", password="", schema=schema)
        self.pool: Any = ConnectionPool(
            connection_class=_Connection,
            kwargs={**settings, "row_factory": dict_row},
            min_size=1,
            max_size=_CONNECTIONS,
            open=False,
            configure=self._configure,
            check=self._check,
            timeout=_WAIT_SECONDS,
            # Give up soon, so that the next request tries afresh instead of backing off.
            reconnect_timeout=1,
        )
        # Left to the interpreter's end, the pool could no longer stop its threads.
        weakref.finalize(self, self.pool.close, 1)

    def register_type_adapters(self) -> None:
        """We insert without the library's type, which it would look up in an unquoted schema."""

    def _configure(self, connection: psycopg.Connection[DictRow]) -> None:
        connection.autocommit = True
        connection.cursor_factory = psycopg.Cursor
        # A process that hangs in a transaction must not hold up the others for ever.
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")
        connection.execute(f"SET lock_timeout = '{_LOCK_SECONDS}s'")
        # Followers of the log count on seeing what another has just committed.
        connection.execute("SET default_transaction_isolation = 'read committed'")

    def _check(self, connection: psycopg.Connection[DictRow]) -> None:
        try:
            # Needs no round trip: a server that has gone sent an error, and then end-of-file.
            connection.pgconn.consume_input()
            connection.pgconn.consume_input()
        except psycopg.Error:
            self.pool.drain()  # After a restart the others are dead too.
            raise

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        try:
            with super().get_connection() as connection:
                self.pool.timeout = _WAIT_SECONDS
                cast(_Connection, connection).silence_timeout = _SILENT_SECONDS
                yield connection
        except PersistenceError as error:
            if isinstance(error.__cause__, PoolTimeout):
                self.pool.timeout = _WAIT_AGAIN_SECONDS
            # After these the library would try ten times more.
            if isinstance(error.__cause__, psycopg.OperationalError | psycopg.InterfaceError):
                raise PersistenceError(str(error)) from error.__cause__
            raise


class _Recorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **_: object) -> None:
        """One statement, never repeated: after a lost answer it may have been committed.

        The lock makes ids rise in the order of commits, so that no follower passes over one. The
        library would hold its own for several round trips, and every other writer would wait.
        """
        followed = predecessors(stored_events)
        values = [
            [stream for stream, _ in followed],
            [version for _, version in followed],
            [event.originator_id for event in stored_events],
            [event.originator_version for event in stored_events],
            [event.topic for event in stored_events],
            [event.state for event in stored_events],
            len(followed),
        ]
        with self.datastore.get_connection() as connection:
            cast(_Connection, connection).silence_timeout += len(stored_events) / 1_000
            inserted = connection.execute(_INSERT, values).rowcount
        if not inserted:
            raise IntegrityError


class _Factory(PostgresFactory):
    application_recorder_class = _Recorder

    def __init__(self, datastore: _Datastore) -> None:
        """The library's own would make a datastore from the environment."""
        self.env = Environment(APPLICATION, {"CREATE_TABLE": "no"})
        self.datastore = datastore


class Postgres(Database):
    ERRORS = (psycopg.Error, PersistenceError, UnicodeError)
    PLACEHOLDER = "%s"
    TRACKING_TABLE = "tablelog_tracking"
    EVENTS_TABLE = "tablelog_events"
    STREAM_BYTES = "string_agg(convert_to(topic, 'UTF8') || state, '' ORDER BY originator_version)"

    def __init__(self, address: str) -> None:
        given = _settings(address)
        self._may_show_settings = _may_be_shown(given)
        if self._may_show_settings:
            server = ":".join(filter(None, (given.get("host"), given.get("port"))))
            self.name = f"postgresql://{server}/{given.get('dbname', '')}"
        else:
            self.name = Message("in PostgreSQL")
        settings = {**_DEFAULTS, **given, "client_encoding": "UTF8"}
        with self.failures():
            self._datastore = _Datastore(settings, self._schema(settings))
            self.factory = _Factory(self._datastore)

    def _schema(self, settings: dict[str, str]) -> str:
        """Asked without the pool, which would not say why it cannot connect."""
        with _Connection.connect(make_conninfo("", **settings)) as connection:
            query = "SELECT current_schema(), current_setting('server_encoding')"
            schema, encoding = connection.execute(query).fetchall()[0]
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreError(
                Message(
                    "the store {store} is in {encoding}; names need UTF8",
                    store=self.name,
                    encoding=encoding,
                )
            )
        if schema is None:
            raise StoreError(
                Message("the store {store} has no schema that this user may use", store=self.name)
            )
        return str(schema)

    def transaction(self, *, write: bool = False) -> AbstractContextManager[SqlCursor]:
        return self._datastore.transaction(commit=True) if write else self._datastore.cursor()

    def has_tables(self) -> bool:
        query = "SELECT 1 FROM pg_tables WHERE schemaname = %s AND tablename = 'tablelog_store'"
        return bool(self.rows(query, self._datastore.schema))

    def create_library_tables(self, cursor: SqlCursor) -> None:
        cursor.execute(_CREATING)
        for recorder in (self.factory.application_recorder(), self.factory.tracking_recorder()):
            for statement in cast(PostgresRecorder, recorder).sql_create_statements:
                # The others make a type and a function for the library's own way of inserting.
                if "IF NOT EXISTS" in (text := statement.as_string()):
                    cursor.execute(text)

    def keep_writers_out(self, cursor: SqlCursor) -> None:
        cursor.execute(_APPENDING)
        cursor.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{_LONG_SECONDS}s'")
        cast(Any, cursor).connection.silence_timeout = _LONG_SECONDS

    def explain(self, error: Exception) -> Message:
        reason = type(error).__name__
        if self._may_show_settings:
            reason = " ".join(str(error).split())
        return Message(_template_for(error), store=self.name, seconds=_LOCK_SECONDS, reason=reason)


def _template_for(error: BaseException) -> str:
    if isinstance(error, PersistenceError) and error.__cause__:
        error = error.__cause__
    if type(error) in _FAILURES_BY_CLASS:
        return _FAILURES_BY_CLASS[type(error)]
    for pattern, sentence in _CONNECTION_FAILURES.items():
        if re.search(pattern, str(error)):
            return sentence
    return FAILED
