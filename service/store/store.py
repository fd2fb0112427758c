"""The event store: games in, games out, and never two winners of one turn."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from itertools import count, takewhile
from typing import TypeVar
from uuid import UUID

from eventsourcing.persistence import IntegrityError

from tablelog.domain.aggregate import Change, Fact, StoredGame, folded, stream_of
from tablelog.domain.aggregate import with_branches as add_branches
from tablelog.domain.changes import facts_of
from tablelog.domain.errors import ConflictError, NotFoundError, StoreError, TablelogError
from tablelog.domain.text.typed import tidy
from tablelog.service.logs import log
from tablelog.service.store.database import Database

T = TypeVar("T")

_ATTEMPTS = 50


def _database(address: str) -> Database:
    scheme, is_url, _ = address.partition("://")
    if not is_url:
        from tablelog.service.store.sqlite import SQLite

        return SQLite(address)
    if scheme not in ("postgresql", "postgres"):
        raise TablelogError("a store is the path of a SQLite file, or a postgresql:// URL")
    try:
        from tablelog.service.store.postgres import Postgres
    except ImportError:
        raise StoreError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
    return Postgres(address)


class Store:
    """Safe to share between threads."""

    def __init__(self, address: str) -> None:
        self.database = _database(address)
        try:
            self.database.prepare()
        except BaseException:
            self.close()
            raise
        log("store opened", store=self.database.name)

    def close(self) -> None:
        self.database.close()

    def facts(self, stream: UUID, after: int = 0) -> list[Fact]:
        with self.database.failures():
            return self.database.facts(stream, after)

    def find(self, game_id: str) -> StoredGame | None:
        facts = self.facts(stream_of(tidy(game_id)))
        return self.completed(facts) if facts else None

    def completed(self, facts: Sequence[Fact]) -> StoredGame:
        """The game of these events, with its branches."""
        game = folded(None, facts)
        streams = (self.facts(stream_of(game.id, number)) for number in count(1))
        return add_branches(game, list(takewhile(bool, streams)))

    def load(self, game_id: str) -> StoredGame:
        if game := self.find(game_id):
            return game
        raise NotFoundError(f"the store holds no game '{game_id}'")

    def append(self, facts: Sequence[Fact]) -> None:
        """All of them or none. Raises `IntegrityError` if someone else appended first."""
        if facts:
            with self.database.failures():
                self.database.games.save(*facts)
            log("events appended", events=len(facts), first=facts[0].topic)

    def create(self, change: Change) -> None:
        try:
            self.append(facts_of(None, change))
        except IntegrityError:
            game_id = change.record.header.get("id")
            raise ConflictError(f"the store already holds a game '{game_id}'") from None

    def update(self, game_id: str, decide: Callable[[StoredGame], Change]) -> Change:
        """`decide` is asked again, on the game as it then is, whenever another writer wins."""

        def attempt() -> Change:
            game = self.load(game_id)
            change = decide(game)
            self.append(facts_of(game, change))
            return change

        return retrying(attempt)


def retrying(attempt: Callable[[], T]) -> T:
    for number in range(_ATTEMPTS):
        try:
            return attempt()
        except IntegrityError:
            log("write conflict", attempt=number + 1)
            time.sleep(random.uniform(0, 0.002 * number))
    raise StoreError("other writers kept changing this game; nothing was stored, so try again")
