"""Wakes the open streams of a game that has changed, in this process or in any other."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakKeyDictionary

from starlette.concurrency import run_in_threadpool

from tablelog.domain.errors import StoreError, TablelogError
from tablelog.service.http import limits
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.live.tables import Table
from tablelog.service.http.problems import RefusedError
from tablelog.service.store.store import Store

_POLL_SECONDS = 0.1
_BATCH = 1_000


class Watcher:
    """Belongs to the event loop. One poll of the store's log serves every stream."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._streams: dict[Table, dict[asyncio.Event, int | None]] = {}  # each with its seat
        self._announced: WeakKeyDictionary[Table, Snapshot] = WeakKeyDictionary()
        self._position: int | None = None  # in the log; None where something may have been missed

    def _check_room(self, table: Table, seat: int | None) -> None:
        own = list(self._streams.get(table, {}).values()).count(seat)
        total = sum(map(len, self._streams.values()))
        if own >= limits.STREAMS_OF_A_TOKEN or total >= limits.STREAMS:
            raise RefusedError("too-many", "Too many streams are open; close one.")

    @contextmanager
    def watching(self, table: Table, seat: int | None) -> Iterator[asyncio.Event]:
        """Whoever enters this reads the store afterwards, so that nothing falls in between."""
        self._check_room(table, seat)
        changed = asyncio.Event()
        self._streams.setdefault(table, {})[changed] = seat
        try:
            yield changed
        finally:
            del self._streams[table][changed]
            if not self._streams[table]:
                del self._streams[table]

    def wake(self, table: Table) -> None:
        if self._announced.get(table) is not table.snapshot:
            self._announced[table] = table.snapshot
            for changed in self._streams.get(table, ()):
                changed.set()

    async def follow(self, log: Any) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            position, self._position = self._position, None
            try:
                if self._streams:
                    await self._poll(position)
            except StoreError:
                continue  # Requests report it. The next poll that succeeds looks at every game.
            except Exception as error:
                log.error("streams not updated", bug=type(error).__name__)

    async def _poll(self, position: int | None) -> None:
        newest, versions = await run_in_threadpool(self._news, position)
        behind = [
            table
            for table in self._streams
            if versions is None or versions.get(table.stream, 0) > table.snapshot.game.version
        ]
        if behind and not await run_in_threadpool(_refreshed, behind):
            newest = None
        # A request may have brought a table up to date without waking anyone.
        for table in self._streams:
            self.wake(table)
        self._position = newest

    def _news(self, position: int | None) -> tuple[int | None, dict[object, int] | None]:
        """Where the log ends, and the new version of each game; None if any may have changed."""
        database, recorder = self._store.database, self._store.database.games.recorder
        with database.failures():
            newest = recorder.max_notification_id() or 0
            if position is None or not 0 <= newest - position <= _BATCH:
                return newest, None
            news = recorder.select_notifications(position + 1, _BATCH) if newest > position else []
        return newest, {each.originator_id: each.originator_version for each in news}


def _refreshed(tables: list[Table]) -> bool:
    """One damaged game must not hold up the streams of the others."""
    done = 0
    for table in tables:
        with suppress(TablelogError):
            table.current()
            done += 1
    return done == len(tables)
