"""The games that a server has in hand: those of its store, and the files that it was given."""

from __future__ import annotations

from collections.abc import Mapping
from threading import Lock
from typing import Protocol
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import LRUCache

from tablelog.domain.text.normalising import tidy
from tablelog.service.application import GameStore
from tablelog.service.http.live.commits import Commits
from tablelog.service.http.live.files import LiveFile
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.live.stored import LiveStoredGame
from tablelog.service.repositories.repository import Repository

_KEPT = 1_000


class LiveGame(Repository, Protocol):
    """A repository that also keeps the game's latest snapshot, for views and streams."""

    snapshot: Snapshot  # the latest that this process knows of; there after the first use

    @property
    def stream(self) -> UUID | None:
        """Its id in the store's log."""

    def current(self) -> Snapshot:
        """Brought up to date."""

    def fingerprint(self) -> bytes | None:
        """Changes with any stored byte of the game or its branches. None where nothing tells."""


class LiveGames:
    """One `LiveGame` for a game, for as long as it is in use or was used lately."""

    def __init__(self, store: GameStore, files: Mapping[str, LiveFile]) -> None:
        self._store, self._files, self._commits, self._lock = store, files, Commits(store), Lock()
        self._in_use: WeakValueDictionary[str, LiveStoredGame] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveStoredGame] = LRUCache(_KEPT)

    def in_memory(self, game_id: str) -> LiveStoredGame | None:
        """As it was last seen, without asking the store."""
        with self._lock:
            return None if game_id in self._files else self._recent.get(game_id)

    def open(self, game_id: str) -> LiveGame:
        """Up to date. As on the command line, a file comes first. Raises `NotFoundError`."""
        if file := self._files.get(game_id):
            file.current()
            return file
        game_id = tidy(game_id)
        with self._lock:
            live = self._in_use.get(game_id) or LiveStoredGame(self._store, self._commits, game_id)
            self._in_use[game_id] = live
        live.current()
        with self._lock:
            self._recent[game_id] = live
        return live
