"""A stored game that is kept in memory between requests. Each use checks it against the store."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from threading import Lock

from tablelog.domain.aggregate.branch import BranchAggregate
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import NotFoundError, StoreError
from tablelog.domain.messages import Message
from tablelog.service.application import Checked, GameStore, retrying
from tablelog.service.http.live.commits import Commits
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.repositories.repository import T
from tablelog.service.scorebook.rulings import run_checked

_QUEUE_SECONDS = 5
_ANY_VERSION = 2**31 - 1


class LiveStoredGame:
    is_store = True
    kept_in = StoreRepository.kept_in
    snapshot: Snapshot

    def __init__(self, store: GameStore, commits: Commits, game_id: str) -> None:
        self._store, self._commits, self._game_id = store, commits, game_id
        self.stream = GameAggregate.create_id(game_id)
        self._lock, self._checked = Lock(), Checked()
        self._game: GameAggregate | None = None  # None while it may hold what the store does not

    def current(self) -> Snapshot:
        with self._locked():
            game, self._game = self._game, None
            if game is None or not self._store.fast_forward(game):
                self._remember(self.load())
            elif game.version == self.snapshot.stream_version:
                self._game = game
            else:
                self._remember(game)
            return self.snapshot

    def load(self) -> GameAggregate:
        if game := self._store.get(self.stream, self._game_id):
            return game
        raise NotFoundError(Message("the store holds no game with this id"))

    def fingerprint(self) -> bytes:
        found, stream, numbers = sha256(self.stream.bytes), self.stream, count(1)
        while stored := self._store.database.stream_bytes(stream, _ANY_VERSION):
            found.update(stored)
            stream = BranchAggregate.create_id(self.stream, next(numbers))
        return found.digest()

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        """A move is made on the game in memory, whose branches may be out of date."""

        def attempt() -> T:
            with self._locked():
                game = self._game if is_move and self._game else self._remember(self.load())
                self._checked = self._store.check_stream(game, self._checked)
                try:
                    result, of_the_tournament = run_checked(self._store, game, command)
                finally:
                    if events := game.collect_events():
                        self._game = None
                if events:
                    self._commits.save([*events, *of_the_tournament])
                    own = [event for event in events if event.originator_id == self.stream]
                    self._checked = self._store.also_checked(self._checked, own)
                    self._remember(game)
                return result

        return retrying(attempt)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=_QUEUE_SECONDS):
            raise StoreError(Message("the store keeps this game's requests waiting"))
        try:
            yield
        finally:
            self._lock.release()

    def _remember(self, game: GameAggregate) -> GameAggregate:
        self.snapshot, self._game = Snapshot(game.game_id, game), game
        return game
