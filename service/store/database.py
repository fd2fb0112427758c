"""The eventsourcing application, and what the store needs to know about the database under it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import repeat
from typing import Any, ClassVar
from uuid import UUID

import orjson
from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, Mapper, StoredEvent, Transcoder
from eventsourcing.utils import Environment

from tablelog.domain.aggregate import Fact
from tablelog.domain.errors import StoreError

FORMAT = 1
_TABLES = (
    "CREATE TABLE IF NOT EXISTS tablelog_store (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS tablelog_games"
    " (id TEXT PRIMARY KEY, created BIGINT NOT NULL, summary TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS tablelog_results (id TEXT PRIMARY KEY, result TEXT NOT NULL)",
    f"INSERT INTO tablelog_store VALUES ('format', {FORMAT}), ('followed', 0)"
    " ON CONFLICT DO NOTHING",
)


class _Orjson(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return orjson.dumps(obj)

    def decode(self, data: bytes) -> Any:
        return orjson.loads(data)


class _FactMapper(Mapper[UUID]):
    """The library's own mapper would import whatever module a stored topic names."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        fact: Fact = domain_event
        state = self.transcoder.encode(fact.data)
        return StoredEvent(fact.originator_id, fact.originator_version, fact.topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        stream: Any = stored_event.originator_id
        return decoded(
            stream, stored_event.originator_version, stored_event.topic, stored_event.state
        )


def all_decoded(
    stream: UUID, versions: Sequence[int], topics: Sequence[str], states: Sequence[bytes]
) -> list[Fact]:
    """In one call to the parser, unless some event is amiss and has to be named."""
    with suppress(TypeError, ValueError):
        joined = b"[%b]" % b",".join(states)
        data = orjson.loads(joined)
        if (
            len(data) == len(states)
            and {*map(type, data)} == {dict}
            and b"class_version" not in joined
        ):
            return list(map(Fact, repeat(stream), versions, topics, data))
    return list(map(decoded, repeat(stream), versions, topics, states))


def decoded(stream: UUID, version: int, topic: str, state: bytes) -> Fact:
    try:
        data = orjson.loads(state)
    except ValueError:
        data = None
    if type(data) is not dict or "class_version" in data:
        raise StoreError(f"the stored event '{topic}' is damaged or from a newer tablelog")
    return Fact(stream, version, topic, data)


class Games(Application[UUID]):
    name = "tablelog"

    def construct_env(self, name: str, env: Mapping[str, str] | None = None) -> Environment:
        # Without the shell's variables, which could send the events elsewhere.
        return Environment(name, {**(env or {}), "CREATE_TABLE": "no"})

    def construct_mapper(self) -> Mapper[UUID]:
        return _FactMapper(_Orjson())


class Database:
    """One kind of database. Statements are written with `?` for each value."""

    ERRORS: ClassVar[tuple[type[Exception], ...]]
    name: str  # as messages give it: never with a password
    games: Games

    def transaction(self, *, write: bool = False) -> AbstractContextManager[Any]:
        raise NotImplementedError

    def execute(self, cursor: Any, statement: str, *values: object) -> None:
        cursor.execute(statement, values)

    def facts(self, stream: UUID, after: int) -> list[Fact]:
        found: Iterator[Any] = self.games.events.get(stream, gt=after)
        return list(found)

    def has_tables(self) -> bool:
        """Whether it is a store already. Raises if it is something else."""
        raise NotImplementedError

    def create_event_table(self, cursor: Any) -> None:
        """Also keeps other processes from creating tables until the transaction ends."""
        raise NotImplementedError

    def explain(self, error: Exception) -> str:
        raise NotImplementedError

    @contextmanager
    def failures(self) -> Iterator[None]:
        """Any failure but a write conflict becomes a `StoreError` that says which it is."""
        try:
            yield
        except IntegrityError:
            raise
        except self.ERRORS as error:
            raise StoreError(f"the store {self.name} {self.explain(error)}") from None

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self.failures(), self.transaction() as cursor:
            self.execute(cursor, statement, *values)
            return list(cursor.fetchall())

    def prepare(self) -> None:
        with self.failures():
            if not self.has_tables():
                with self.transaction(write=True) as cursor:
                    self.create_event_table(cursor)
                    for statement in _TABLES:
                        self.execute(cursor, statement)
        rows = self.rows("SELECT value FROM tablelog_store WHERE name = 'format'")
        version = rows[0]["value"] if rows else "none"
        if version != FORMAT:
            raise StoreError(
                f"the store {self.name} is from a newer release: it has format {version}, "
                f"and this tablelog reads format {FORMAT}"
            )

    def close(self) -> None:
        self.games.close()
