"""The event-sourced application: it gets a game from the repository, calls a command, and saves."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar, cast
from uuid import UUID

from eventsourcing.application import (
    AggregateNotFoundError,
    Application,
    ProcessingEvent,
    ProjectorFunction,
)
from eventsourcing.persistence import InfrastructureFactory, IntegrityError, Notification, Recording
from eventsourcing.utils import Environment, EnvType

from tablelog.domain.aggregate.branch import StoredBranch
from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.aggregate.lines import StreamEvent
from tablelog.domain.errors import ConflictError, NotFoundError, StoreError, TablelogError
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import MAIN, Entry
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.typed import tidy
from tablelog.service.additions import judged
from tablelog.service.hosting import Addition
from tablelog.service.logs import log
from tablelog.service.store.database import APPLICATION, Database
from tablelog.service.store.mapper import FieldsTranscoder, TypedMapper, project
from tablelog.service.store.sqlite import SQLite

T = TypeVar("T")

_ATTEMPTS = 50


class GameStore(Application[UUID]):
    """Safe to share between threads. `save` raises `IntegrityError` if another writer was first."""

    name = APPLICATION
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
        return TypedMapper(FieldsTranscoder())

    def create(self, game: StoredGame) -> None:
        try:
            self.save(game)
        except IntegrityError:
            raise ConflictError(f"the store already holds a game '{game.game_id}'") from None

    def update(self, game_id: str, command: Callable[[StoredGame], T]) -> T:
        """`command` is called again, on the game as it then is, whenever another writer wins."""

        def attempt() -> T:
            game = self.load(game_id)
            result = command(game)
            self.save(game)
            return result

        return retrying(attempt)

    def act(
        self,
        game_id: str,
        entry: Entry,
        branch: str = MAIN,
        *,
        as_played: bool = False,
        viewer: int = PUBLIC,
    ) -> Addition:
        """Judge one more line, and commit it. A refusal shows no more than `viewer` may see."""

        def command(game: StoredGame) -> Addition:
            addition = judged(game, entry, branch, as_played=as_played, viewer=viewer)
            addition.add_to(game)
            return addition

        return self.update(game_id, command)

    def load(self, game_id: str) -> StoredGame:
        if game := self.find(game_id):
            return game
        raise NotFoundError(f"the store holds no game '{game_id}'")

    def find(self, game_id: str) -> StoredGame | None:
        return self.get(StoredGame.create_id(tidy(game_id)))

    def get(self, stream: UUID) -> StoredGame | None:
        """The game with its branches."""
        game: StoredGame | None = None
        with self.database.failures(), suppress(AggregateNotFoundError):
            of_game: ProjectorFunction[StoredGame, StreamEvent] = project
            game = self.repository.get(stream, projector_func=of_game)
            of_branch = partial(project, setup=game.header.setup)
            for number in count(1):  # until one is not found
                branch_id = StoredBranch.create_id(stream, number)
                game.attach(self.repository.get(branch_id, projector_func=of_branch))
        return game

    def is_game(self, stream: UUID) -> bool:
        """The log also holds the streams of branches, and the officials' tokens."""
        with self.database.failures():
            first = self.recorder.select_events(stream, limit=1)
        return [event.topic for event in first] == [StoredGame.Created.TOPIC]

    def fast_forward(self, game: StoredGame) -> bool:
        """Apply what other writers have added. False if the game must be loaded anew."""
        with self.database.failures():
            events = cast(list[StreamEvent], [*self.events.get(game.id, gt=game.version - 1)])
        # Reading the last known event again shows if the store was put back to a backup.
        if not events or events[0].timestamp != game.modified_on:
            return False
        known = len(game.entries)
        project(game, events[1:])
        # A ruling may assign a branch, and those have streams of their own.
        return not any(isinstance(entry.event, Ruling) for entry in game.entries[known:])

    def newest_position(self) -> int:
        """Where the notification log ends."""
        with self.database.failures():
            return self.recorder.max_notification_id() or 0

    def notifications_after(self, position: int, limit: int) -> Sequence[Notification]:
        with self.database.failures():
            return self.notification_log.select(position + 1, limit)

    def _record(self, processing_event: ProcessingEvent[UUID]) -> list[Recording[UUID]]:
        if not processing_event.events:
            return []
        self.database.upgrade()
        with self.database.failures():
            recordings = super()._record(processing_event)
        log("events appended", events=len(processing_event.events))
        return recordings


def retrying(attempt: Callable[[], T]) -> T:
    for number in range(_ATTEMPTS):
        try:
            return attempt()
        except IntegrityError:
            log("write conflict", attempt=number + 1)
            time.sleep(random.uniform(0, 0.002 * number))
    raise StoreError("other writers kept changing this game; nothing was stored, so try again")


def _database(address: str) -> Database:
    scheme, is_url, _ = address.partition("://")
    if not is_url:
        return SQLite(address)
    if scheme not in ("postgresql", "postgres"):
        raise TablelogError("a store is the path of a SQLite file, or a postgresql:// URL")
    try:
        from tablelog.service.store.postgres import Postgres  # psycopg is slow, and an extra
    except ImportError:
        raise StoreError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
    return Postgres(address)
