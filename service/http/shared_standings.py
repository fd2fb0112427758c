"""The standings that seats and halls poll. They are worked out once for all who ask."""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic

from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool
from starlette.types import Message as AsgiMessage

from tablelog.domain.languages import reader_language
from tablelog.domain.messages import Language
from tablelog.domain.text.normalising import fold
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.service.application import GameStore
from tablelog.service.http.poll_pacing import PollPacing
from tablelog.service.http.work.jobs import Jobs
from tablelog.service.scorekeeping.followed_results import FollowedResults, Results
from tablelog.service.scorekeeping.published import Published, Sources, publish

_FRESH_SECONDS = 2
# While one asker waits for the new table, the others get the last one, if it is no older.
_USABLE_SECONDS = 10
_KEPT = 100  # tournaments

_InFiles = Sequence[Candidate | LeftOut]


@dataclass
class _Kept:
    tables: dict[Language, Published]  # in each language that it has been asked for in
    sources: Sources
    read: tuple[Results, _InFiles]  # what the sources were picked from


class SharedStandings:
    """Belongs to the event loop. A thread reads the store, and a worker ranks."""

    def __init__(self, store: GameStore, jobs: Jobs, in_files: Callable[[], _InFiles]) -> None:
        self._followed, self._jobs, self._in_files = FollowedResults(store), jobs, in_files
        self.pacing = PollPacing()
        self._reading, self._ranking = asyncio.Lock(), asyncio.Lock()
        self._read: tuple[Results, _InFiles] = Results((), Tournaments()), ()
        self._read_at = float("-inf")
        self._kept: LRUCache[str, _Kept] = LRUCache(_KEPT)
        self._checked_at: LRUCache[str, float] = LRUCache(_KEPT)

    async def tournaments(self) -> Tournaments:
        if not _will_do(self._read_at, self._reading):
            async with self._reading:
                if monotonic() - self._read_at > _FRESH_SECONDS:
                    await self._read_news()
        return self._read[0].tournaments

    async def _read_news(self) -> None:
        def read() -> tuple[Results, _InFiles]:
            now = self._followed.current(), self._in_files()
            return self._read if now == self._read else now

        self._read = await run_in_threadpool(read)
        self._read_at = monotonic()

    async def table(self, name: str) -> Published:
        """In the reader's language."""
        await self.tournaments()
        key, language = fold(name), reader_language()
        kept = self._kept.get(key)
        if kept and language not in kept.tables:
            kept = None
        is_usable = monotonic() - self._checked_at.get(key, float("-inf")) < _USABLE_SECONDS
        if kept and kept.read is not self._read and is_usable and self._ranking.locked():
            return kept.tables[language]
        if not kept or kept.read is not self._read:
            async with self._ranking:
                kept = await self._brought_up_to_date(name, self._kept.get(key), language)
                self._kept[key] = kept
        self._checked_at[key] = monotonic()
        return kept.tables[language]

    async def _brought_up_to_date(self, name: str, kept: _Kept | None, language: Language) -> _Kept:
        read = results, in_files = self._read
        before = kept.tables if kept else {}
        if kept and language in before and kept.read is read:
            return kept
        games = *results.games, *in_files
        name = kept.sources.name if kept else name
        sources = await run_in_threadpool(Sources.of, name, games, results.tournaments)
        if kept and language in before and kept.sources == sources:
            return _Kept(before, sources, read)
        pickled = await run_in_threadpool(pickle.dumps, sources)
        task = partial(publish, pickled, {*before, language})
        tables = await self._jobs.result(_never_leaves, task)
        unchanged = {each: old for each, old in before.items() if old.digest == tables[each].digest}
        return _Kept(tables | unchanged, sources, read)


def _will_do(read_at: float, reading: asyncio.Lock) -> bool:
    return monotonic() - read_at < (_USABLE_SECONDS if reading.locked() else _FRESH_SECONDS)


async def _never_leaves() -> AsgiMessage:
    """In the place of a client, since the work is for all who ask."""
    never: asyncio.Future[AsgiMessage] = asyncio.Future()
    return await never
