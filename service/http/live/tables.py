"""Games kept in memory between requests. Each use checks them against the store first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from tablelog.domain.aggregate import Change, Fact, StoredGame, folded, stream_of
from tablelog.domain.changes import facts_of
from tablelog.domain.errors import NotFoundError, StoreError
from tablelog.domain.text.typed import tidy
from tablelog.service.hosting import Host
from tablelog.service.http.live.commits import Commits
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.store.store import Store, retrying

T = TypeVar("T")

_KEPT = 1_000
_QUEUE_SECONDS = 5


class Table:
    snapshot: Snapshot  # the latest that this process knows of; there after the first use

    def __init__(self, store: Store, commits: Commits, game_id: str) -> None:
        self._store, self._commits, self.stream = store, commits, stream_of(game_id)
        self._lock = Lock()
        self._host: Host | None = None  # None if it may hold what the store does not
        self._last: Fact | None = None

    def current(self) -> Snapshot:
        with self._turn():
            if not self._caught_up():
                self._loaded()
            return self.snapshot

    def change(
        self, decide: Callable[[Snapshot, Host], tuple[Change | None, T]], *, afresh: bool = False
    ) -> tuple[Snapshot, T]:
        """Commits what `decide` gives, and asks again if another process was first.

        It starts from the game as this request found it. `afresh` is for what may change more
        than the table: the game is read with its branches before, and judged anew after.
        """

        def attempt() -> tuple[Snapshot, T]:
            with self._turn():
                host = (not afresh and self._host) or self._loaded()
                game = self.snapshot.game
                try:
                    change, answer = decide(self.snapshot, host)
                finally:
                    self._host = host if host.record is game.record else None
                if change is not None:
                    self._host = None
                    facts = facts_of(game, change)
                    self._commits.append(facts)
                    in_step = change.record is host.record and not afresh
                    self._keep(folded(game, facts), facts[-1], host if in_step else None)
                return self.snapshot, answer

        return retrying(attempt)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=_QUEUE_SECONDS):
            raise StoreError("the store keeps this game's requests waiting")
        try:
            yield
        finally:
            self._lock.release()

    def _caught_up(self) -> Host | None:
        if self._host is None:
            return None
        game = self.snapshot.game
        # Reading the last known event again shows if the store was put back to a backup.
        facts = self._store.facts(self.stream, game.version - 1)
        if facts[:1] != [self._last] or any(
            fact.topic == "record.ruling-made" for fact in facts[1:]
        ):
            return None  # A ruling may assign a branch, and those have streams of their own.
        return self._keep(folded(game, facts[1:]), facts[-1]) if facts[1:] else self._host

    def _loaded(self) -> Host:
        if facts := self._store.facts(self.stream):
            return self._keep(self._store.completed(facts), facts[-1])
        raise NotFoundError("the store holds no game with this id")

    def _keep(self, game: StoredGame, last: Fact, host: Host | None = None) -> Host:
        host = host or Host.of(game)
        # The next change is told from the stored record by the identity of its entries.
        host.record, host.private = game.record, []
        self.snapshot, self._host, self._last = Snapshot(game, host), host, last
        return host


class Tables:
    """One `Table` for a game, for as long as it is in use or was used lately."""

    def __init__(self, store: Store) -> None:
        self._store, self._commits, self._lock = store, Commits(store), Lock()
        self._in_use: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._hold = lru_cache(_KEPT)(lambda table: None)

    def open(self, game_id: str) -> Table:
        """Up to date. Raises `NotFoundError`."""
        game_id = tidy(game_id)
        with self._lock:
            table = self._in_use.get(game_id) or Table(self._store, self._commits, game_id)
            self._in_use[game_id] = table
        table.current()
        self._hold(table)
        return table
