"""Games kept in memory between requests. Each use checks them against the store first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.errors import NotFoundError, StoreError
from tablelog.domain.text.typed import tidy
from tablelog.service.application import Checked, GameStore, retrying
from tablelog.service.hosting import Host
from tablelog.service.http.live.commits import Commits
from tablelog.service.http.live.snapshot import Snapshot

T = TypeVar("T")

_KEPT = 1_000
_QUEUE_SECONDS = 5


class _Loaded(NamedTuple):
    game: StoredGame
    host: Host


class LiveGame:
    snapshot: Snapshot  # the latest that this process knows of; there after the first use

    def __init__(self, store: GameStore, commits: Commits, game_id: str) -> None:
        self._store, self._commits, self.stream = store, commits, StoredGame.create_id(game_id)
        self._lock, self._name, self._checked = Lock(), game_id, Checked()
        self._loaded: _Loaded | None = None  # None while it may hold what the store does not

    def current(self) -> Snapshot:
        with self._turn():
            loaded, self._loaded = self._loaded, None
            if loaded is None or not self._store.fast_forward(loaded.game):
                self._load()
            elif loaded.game.version == self.snapshot.stream_version:
                self._loaded = loaded
            else:
                self._keep(loaded.game)
            return self.snapshot

    def update(
        self, command: Callable[[StoredGame, Host], T], *, afresh: bool = False
    ) -> tuple[Snapshot, T]:
        """As `GameStore.update`, but from the game as this request found it.

        `afresh` is for what may change more than the table: the game is read with its branches
        before, and judged anew after.
        """

        def attempt() -> tuple[Snapshot, T]:
            with self._turn():
                game, host = (not afresh and self._loaded) or self._load()
                self._checked = self._store.check_stream(game, self._checked)
                before = host.record
                try:
                    result = command(game, host)
                finally:
                    if game.pending_events or host.record is not before:
                        self._loaded = None
                if events := game.collect_events():
                    self._commits.save(events)
                    self._checked = self._store.also_checked(self._checked, events)
                    in_step = len(host.record.entries) == len(game.entries) and not afresh
                    self._keep(game, host if in_step else None)
                return self.snapshot, result

        return retrying(attempt)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=_QUEUE_SECONDS):
            raise StoreError("the store keeps this game's requests waiting")
        try:
            yield
        finally:
            self._lock.release()

    def _load(self) -> _Loaded:
        if game := self._store.get(self.stream, self._name):
            return self._keep(game)
        raise NotFoundError("the store holds no game with this id")

    def _keep(self, game: StoredGame, host: Host | None = None) -> _Loaded:
        loaded = _Loaded(game, host or Host.of(game))
        self.snapshot, self._loaded = Snapshot(*loaded), loaded
        return loaded


class LiveGames:
    """One `LiveGame` for a game, for as long as it is in use or was used lately."""

    def __init__(self, store: GameStore) -> None:
        self._store, self._commits, self._lock = store, Commits(store), Lock()
        self._in_use: WeakValueDictionary[str, LiveGame] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveGame] = LRUCache(_KEPT)

    def open(self, game_id: str) -> LiveGame:
        """Up to date. Raises `NotFoundError`."""
        game_id = tidy(game_id)
        with self._lock:
            live = self._in_use.get(game_id) or LiveGame(self._store, self._commits, game_id)
            self._in_use[game_id] = live
        live.current()
        with self._lock:
            self._recent[game_id] = live
        return live
