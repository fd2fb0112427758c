"""Wakes the open streams of a game that has changed, in this process or in any other."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakKeyDictionary

from starlette.concurrency import run_in_threadpool

from tablelog.domain.errors import StoreError, TablelogError
from tablelog.domain.messages import Message
from tablelog.service.application import GameStore
from tablelog.service.http import limits
from tablelog.service.http.live.games import LiveGame
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.problems import RefusedError
from tablelog.service.logs import log_always

_POLL_SECONDS = 0.1
_BATCH = 1_000


class Watcher:
    """Belongs to the event loop. One poll of the store's log serves every stream."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._streams: dict[LiveGame, dict[asyncio.Event, int | None]] = {}  # each with its seat
        self._announced: WeakKeyDictionary[LiveGame, Snapshot] = WeakKeyDictionary()
        self._position: int | None = None  # in the log; None where something may have been missed

    def _make_room(self, live: LiveGame, seat: int | None) -> None:
        """A phone that changed networks leaves dead streams behind, so the newest wins."""
        streams = self._streams.get(live, {})
        own = [changed for changed, whose in streams.items() if whose == seat]
        if len(own) >= limits.STREAMS_OF_A_TOKEN:
            del streams[own[0]]
            own[0].set()
        elif sum(map(len, self._streams.values())) >= limits.STREAMS:
            raise RefusedError("too-many", Message("Too many streams are open; close one."))

    def holds(self, live: LiveGame, changed: asyncio.Event) -> bool:
        return changed in self._streams.get(live, ())

    @contextmanager
    def watching(self, live: LiveGame, seat: int | None) -> Iterator[asyncio.Event]:
        """Whoever enters this reads the store afterwards, so that nothing falls in between."""
        self._make_room(live, seat)
        changed = asyncio.Event()
        self._streams.setdefault(live, {})[changed] = seat
        try:
            yield changed
        finally:
            self._streams.get(live, {}).pop(changed, None)
            if not self._streams.get(live):
                self._streams.pop(live, None)

    def wake(self, live: LiveGame) -> None:
        if self._announced.get(live) is not live.snapshot:
            self._announced[live] = live.snapshot
            for changed in self._streams.get(live, ()):
                changed.set()

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            position, self._position = self._position, None
            try:
                if self._streams:
                    await self._poll(position)
            except StoreError:
                continue  # Requests report it. The next poll that succeeds looks at every game.
            except Exception as error:
                log_always("streams not updated", bug=type(error).__name__)

    async def _poll(self, position: int | None) -> None:
        newest, versions = await run_in_threadpool(self._news, position)
        behind = [live for live in self._streams if versions is None or _differs(live, versions)]
        if behind and not await run_in_threadpool(_refreshed, behind):
            newest = None
        # A request may have brought a game up to date without waking anyone.
        for live in self._streams:
            self.wake(live)
        self._position = newest

    def _news(self, position: int | None) -> tuple[int | None, dict[object, int] | None]:
        """Where the log ends, and the new version of each game; None if any may have changed."""
        newest = self._store.newest_position()
        if position is None or not 0 <= newest - position <= _BATCH:
            return newest, None
        news = self._store.notifications_after(position, _BATCH) if newest > position else []
        return newest, {each.originator_id: each.originator_version for each in news}


def _differs(live: LiveGame, versions: dict[object, int]) -> bool:
    """A lower version is news too: the store was put back to a backup."""
    return versions.get(live.stream) not in (None, live.snapshot.stream_version)


def _refreshed(games: list[LiveGame]) -> bool:
    """One damaged game must not hold up the streams of the others."""
    done = 0
    for live in games:
        with suppress(TablelogError):
            live.current()
            done += 1
    return done == len(games)
