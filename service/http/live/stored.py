"""A stored game that is kept in memory between requests. Each use checks it against the store."""

from __future__ import annotations

from asyncio import wrap_future
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from threading import Lock

from eventsourcing.persistence import IntegrityError

from tablelog.domain.aggregate.branch import BranchAggregate
from tablelog.domain.aggregate.entries import timestamp
from tablelog.domain.aggregate.game import Addition, GameAggregate
from tablelog.domain.errors import NotFoundError, StoreError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Entry
from tablelog.service.application import Checked, GameStore, retrying
from tablelog.service.http.live.commits import Commits, Events
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.repositories.repository import T
from tablelog.service.requests import Request
from tablelog.service.scorebook.rulings import run_checked

_QUEUE_SECONDS = 5


class LiveStoredGame:
    is_store = True
    kept_in = StoreRepository.kept_in
    snapshot: Snapshot

    def __init__(self, store: GameStore, commits: Commits, game_id: str) -> None:
        self._store, self._commits, self._game_id = store, commits, game_id
        self.stream = GameAggregate.create_id(game_id)
        self._lock, self._checked = Lock(), Checked()
        self._game: GameAggregate | None = None  # None while it may hold what the store does not
        self._checked_at: int | None = None  # the store's `outside_commits`, before the last check

    def current(self) -> Snapshot:
        with self._locked():
            self._up_to_date()
            return self.snapshot

    def load(self) -> GameAggregate:
        return _found(self._store.get(self.stream, self._game_id))

    def fingerprint(self) -> bytes:
        found, stream, numbers = sha256(self.stream.bytes), self.stream, count(1)
        while stored := self._store.database.stream_bytes(stream):
            found.update(stored)
            stream = BranchAggregate.create_id(self.stream, next(numbers))
        return found.digest()

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        """A move is made on the game in memory, whose branches may be out of date."""

        def attempt() -> T:
            with self._locked():
                game = self._checked_game() if is_move else self._loaded()
                try:
                    result, of_the_tournament = run_checked(self._store, game, command)
                finally:
                    if events := game.collect_events():
                        self._game = None
                if events:
                    self._commits.save([*events, *of_the_tournament]).result()
                    self._remember_saved(game, events)
                return result

        return retrying(attempt)

    async def make_offered_move(self, text: str, request: Request) -> tuple[Addition, str] | None:
        """As `OpenGame.act`, in the event loop and without reading the store. Gives the receipt.

        Only a commit proves that the game in memory is the stored one. So whatever stores nothing,
        such as a refusal or a repeat, gives None and is left to `update`.
        """
        if not self._lock.acquire(blocking=False):
            return None
        try:
            game, seat = self._game, request.seat
            if game is None or seat is None or not self._commits.is_latest(self._checked_at):
                return None
            if not (move := self.snapshot.moves(seat).get(text)):
                return None
            self._game, entry = None, Entry(move, meta={"at": timestamp()})
            answer = None
            with suppress(TablelogError):
                answer = request.answer(game, text, move, lambda: game.act(entry, seat))
            if not (events := game.collect_events()):
                self._game = game
                return None
            if not isinstance(answer, Addition):
                return None
            try:
                await wrap_future(self._commits.save(events, checked_at=self._checked_at))
            except IntegrityError:
                return None
            self._remember_saved(game, events)
            return answer, self.snapshot.receipt
        finally:
            self._lock.release()

    def _up_to_date(self) -> GameAggregate:
        game, self._game = self._game, None
        if game is None or not self._store.fast_forward(game):
            return self._loaded()
        if game.version != self.snapshot.stream_version:
            return self._remember(game)
        self._game = game
        return game

    def _loaded(self) -> GameAggregate:
        self._game, self._checked_at = None, self._commits.outside
        game, self._checked = self._store.get_checked(self.stream, self._game_id)
        return self._remember(_found(game))

    def _checked_game(self) -> GameAggregate:
        """Another process may have damaged its stream, or put the store back to a backup."""
        outside = self._commits.look_outside()
        # Where nothing tells of other processes, the request's own `current` has just looked.
        game = self._game if self._game and outside == self._checked_at else self._up_to_date()
        self._checked = self._store.check_stream(game, self._checked)
        self._checked_at = outside
        return game

    def _remember_saved(self, game: GameAggregate, events: Events) -> None:
        own = [event for event in events if event.originator_id == self.stream]
        self._checked = self._store.also_checked(self._checked, own)
        self._remember(game)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=_QUEUE_SECONDS):
            raise StoreError(Message("the store keeps this game's requests waiting"))
        try:
            yield
        finally:
            self._lock.release()

    def _remember(self, game: GameAggregate) -> GameAggregate:
        earlier = getattr(self, "snapshot", None)
        self.snapshot, self._game = Snapshot.of(game.game_id, game, earlier), game
        return game


def _found(game: GameAggregate | None) -> GameAggregate:
    if game is None:
        raise NotFoundError(Message("the store holds no game with this id"))
    return game
