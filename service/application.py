"""The event-sourced application: it gets a game from the repository, calls a command, and saves."""

from __future__ import annotations

import random
import re
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar, cast
from uuid import UUID
from zlib import crc32

import orjson
from eventsourcing.application import (
    AggregateNotFoundError,
    Application,
    ProcessingEvent,
    ProjectorFunction,
)
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import (
    InfrastructureFactory,
    IntegrityError,
    Notification,
    Recording,
)
from eventsourcing.utils import Environment, EnvType

from tablelog.domain.aggregate.branch import BranchAggregate
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.aggregate.stream import StreamEvent
from tablelog.domain.aggregate.tournament import TournamentAggregate
from tablelog.domain.errors import (
    ConflictError,
    DamagedError,
    NotFoundError,
    StoreError,
    TablelogError,
)
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.text.normalising import tidy
from tablelog.service.logs import log
from tablelog.service.store.database import APPLICATION, Database
from tablelog.service.store.mapper import OrjsonTranscoder, TypedMapper, project
from tablelog.service.store.sqlite import SQLite

T = TypeVar("T")

_ATTEMPTS = 50
DAMAGED_ID_PREFIX = "damaged-"  # followed by its stream, the id of a game whose header is lost


class AlreadyStoredError(ConflictError):
    def __init__(self, game_id: str) -> None:
        super().__init__(Message("the store already holds a game '{id}'", id=game_id))


class Checked(NamedTuple):
    """The start of a stream that is known to load: its number of events, bytes and CRC-32."""

    events: int = 0
    size: int = 0
    checksum: int = 0


class GameStore(Application[UUID]):
    """Safe to share between threads. `save` raises `IntegrityError` if another writer was first."""

    name = APPLICATION
    mapper: TypedMapper
    log_section_size = 5_000

    def __init__(self, address: str) -> None:
        self.database = _database(address)
        try:
            super().__init__()
            self.database.open()
        except BaseException:
            self.database.factory.close()
            raise
        log("store opened", store=self.database.name)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Without the shell's variables, which could send the events elsewhere.
        return self.database.factory.env

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        return self.database.factory

    def construct_mapper(self) -> TypedMapper:
        return TypedMapper(OrjsonTranscoder())

    def save(self, *objs: Any, **kwargs: Any) -> list[Recording[UUID]]:
        """Aggregates or events, all in one transaction."""
        pending: ProcessingEvent[UUID] = ProcessingEvent()
        pending.collect_events(*objs)
        if not pending.events:
            return []
        self.database.upgrade()
        with self.database.failures():
            recordings = self.events.put(pending.events, **kwargs)
        log("events appended", events=len(pending.events))
        return recordings

    def create(self, game: GameAggregate) -> None:
        try:
            self.save(game)
        except IntegrityError:
            raise AlreadyStoredError(game.game_id) from None

    def load(self, game_id: str) -> GameAggregate:
        if game := self.find(game_id):
            return game
        raise NotFoundError(Message("the store holds no game '{id}'", id=game_id))

    def find(self, game_id: str) -> GameAggregate | None:
        game_id = tidy(game_id)
        if damaged := re.fullmatch(f"{DAMAGED_ID_PREFIX}([0-9a-f]{{32}})", game_id):
            return self.get(UUID(damaged[1]), game_id)
        return self.get(GameAggregate.create_id(game_id), game_id)

    def get(self, stream: UUID, name: str = "") -> GameAggregate | None:
        """The game with its branches. Raises `DamagedError`, with what can be read of it."""
        game: GameAggregate | None = None

        def project_game(
            _: GameAggregate | None, events: Iterable[StreamEvent]
        ) -> GameAggregate | None:
            """Keeps the game from its first event on, in case a later one is damaged."""
            nonlocal game
            rest = iter(events)
            game = project(game, islice(rest, 1))
            return project(game, rest)

        try:
            with self.database.failures(), suppress(AggregateNotFoundError):
                whole: GameAggregate = self.repository.get(stream, projector_func=project_game)
                project_branch = partial(project, setup=whole.header.setup)
                for number in count(1):  # until one is not found
                    branch_id = BranchAggregate.create_id(stream, number)
                    whole.attach(self.repository.get(branch_id, projector_func=project_branch))
        except DamagedError as error:
            if game is None:
                raise _set_aside(name or DAMAGED_ID_PREFIX + stream.hex, error, None) from None
            raise _set_aside(game.game_id, error, game.record) from None
        return game

    def find_tournament(self, name: str) -> TournamentAggregate | None:
        fold_events: ProjectorFunction[TournamentAggregate, StreamEvent] = project
        with self.database.failures(), suppress(AggregateNotFoundError):
            stream = TournamentAggregate.create_id(name)
            return self.repository.get(stream, projector_func=fold_events)
        return None

    def is_game(self, stream: UUID) -> bool:
        """The log also holds the streams of branches, tournaments and the officials' tokens."""
        with self.database.failures():
            first = self.recorder.select_events(stream, limit=3)
        # Only a game's lines are chained, so this knows a game even if its first event is lost.
        return any(e.topic == GameAggregate.Created.TOPIC or _has_a_link(e.state) for e in first)

    def get_checked(self, stream: UUID, name: str) -> tuple[GameAggregate | None, Checked]:
        """As `get`. The bytes are read first, so that all of them are among those that loaded."""
        joined = self.database.stream_bytes(stream)
        game = self.get(stream, name)
        return game, Checked(game.version if game else 0, len(joined), crc32(joined))

    def check_stream(self, game: GameAggregate, known: Checked) -> Checked:
        """Raises `DamagedError` if a game that is kept in memory could no longer be loaded."""
        joined = self.database.stream_bytes(game.id, game.version)
        if known == (game.version, len(joined), crc32(joined)):
            return known
        if crc32(joined[: known.size]) == known.checksum:
            with self.database.failures(), suppress(DamagedError):
                new = list(self.events.get(game.id, gt=known.events, lte=game.version))
                if known.events + len(new) == game.version:
                    return Checked(game.version, len(joined), crc32(joined))
        self.get(game.id, game.game_id)
        return Checked()

    def also_checked(self, known: Checked, events: Sequence[DomainEventProtocol[UUID]]) -> Checked:
        """Extends `known` by events that were just saved, so that they need not be read back."""
        rows = map(self.mapper.to_stored_event, events)
        more = b"".join(row.topic.encode() + row.state for row in rows)
        size, checksum = known.size + len(more), crc32(more, known.checksum)
        return Checked(known.events + len(events), size, checksum)

    def fast_forward(self, game: GameAggregate) -> bool:
        """Apply what other writers have added. False if the game must be loaded anew."""
        with self.database.failures():
            events = cast(list[StreamEvent], [*self.events.get(game.id, gt=game.version - 1)])
        # Reading the last known event again shows if the store was put back to a backup.
        if not events or events[0].timestamp != game.modified_on:
            return False
        if any(isinstance(event, GameAggregate.Corrected) for event in events[1:]):
            return False  # Its branches were written anew.
        if any(isinstance(event, GameAggregate.LinesTakenBack) for event in events[1:]):
            return False  # The new lines cannot be told by their number.
        known = len(game.entries)
        project(game, events[1:])
        # A ruling may assign a branch, and those have streams of their own.
        return not any(isinstance(entry.event, Ruling) for entry in game.entries[known:])

    def newest_position(self) -> int:
        """Where the notification log ends."""
        with self.database.failures():
            return self.recorder.max_notification_id() or 0

    def notification_at(self, position: int) -> Notification | None:
        """A follower of the log that finds another one here knows of a restore."""
        found = self.notifications_after(position - 1, 1) if position else ()
        return found[0] if found else None

    def notifications_after(self, position: int, limit: int) -> Sequence[Notification]:
        with self.database.failures():
            return self.notification_log.select(position + 1, limit)


def _set_aside(game_id: str, error: DamagedError, readable: Record | None) -> DamagedError:
    message = Message("the game {id} is set aside: {reason}", id=game_id, reason=error.message)
    return DamagedError(message, readable)


def _has_a_link(state: bytes | str) -> bool:
    with suppress(ValueError, TypeError, AttributeError):
        return bool(orjson.loads(state).get("link"))
    return False


def retrying(attempt: Callable[[], T]) -> T:
    """Calls `attempt` again whenever another writer was first."""
    for number in range(_ATTEMPTS):
        try:
            return attempt()
        except IntegrityError:
            log("write conflict", attempt=number + 1)
            time.sleep(random.uniform(0, 0.002 * number))
    raise StoreError(
        Message("other writers kept changing this game; nothing was stored, so try again")
    )


def _database(address: str) -> Database:
    scheme, is_url, _ = address.partition("://")
    if not is_url:
        return SQLite(address)
    if scheme not in ("postgresql", "postgres"):
        raise TablelogError(Message("a store is the path of a SQLite file, or a postgresql:// URL"))
    try:
        from tablelog.service.store.postgres import Postgres  # psycopg is slow, and an extra
    except ImportError:
        raise StoreError(Message('PostgreSQL needs an extra: pip install ".[postgres]"')) from None
    return Postgres(address)
