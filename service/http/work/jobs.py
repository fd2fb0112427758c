"""Runs a request's task in a worker, for as long as its client waits for the answer."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from functools import partial
from hashlib import sha256
from typing import TypeVar

import orjson
from cachetools import LRUCache
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reader_language, shown_json
from tablelog.service.http import limits
from tablelog.service.http.problems import detail_of
from tablelog.service.http.work import tasks
from tablelog.service.http.work.pool import CutOffError, Hear, Lane
from tablelog.service.http.work.worker import Priority, Task

T = TypeVar("T")
Asker = Hashable | None  # Jobs of the same one go one by one. None for an official.

_MEDIA_TYPE = "application/x-ndjson"
LINES_OF_JSON: dict[int | str, Json] = {200: {"content": {_MEDIA_TYPE: {"schema": {}}}}}
_SEND_SECONDS = 30
_KEPT_REPLAYS = 20


class Jobs:
    """Short tasks have a lane and a priority of their own, so that bots hold no official up."""

    def __init__(self, room: limits.Room) -> None:
        self._short = Lane(Priority.LOW, room.short, room.waiting)
        self._long = Lane(Priority.LOWEST, room.long, room.waiting)
        self._replays: LRUCache[object, bytes] = LRUCache(_KEPT_REPLAYS)
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        """Cuts every job off, since a server that is told to stop waits for its answers."""
        self._stopping.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._short.pool.running(), self._long.pool.running():
            yield

    async def result(
        self, client: Receive, task: Callable[[], T], *, is_long: bool = False, of: Asker = None
    ) -> T:
        lane = self._long if is_long else self._short
        return await self._run(lane, of, partial(tasks.silently, task), client)

    async def replay(self, client: Receive, copy: bytes, *, is_shared: bool = False) -> bytes:
        """Kept for a while, since all players of a table ask for it when their game ends."""
        key = sha256(copy).digest(), is_shared, reader_language()
        task = partial(tasks.on_copy, tasks.shared_replay if is_shared else tasks.replay, copy)

        async def draw() -> bytes:
            async with self._long.turn(key):
                if key not in self._replays:
                    self._replays[key] = await self._long.pool.run(partial(tasks.silently, task))
                return self._replays[key]

        return self._replays.get(key) or await self._while_awaited(client, draw())

    def lines(self, task: Task[None], *, of: Asker = None) -> Response:
        """An answer in lines of JSON, each sent as the task tells it."""
        return _Lines(partial(self._run, self._long, of, task))

    async def _run(
        self, lane: Lane, asker: Asker, task: Task[T], client: Receive, hear: Hear | None = None
    ) -> T:
        async def in_its_turn() -> T:
            async with lane.turn(asker):
                return await lane.pool.run(task, hear)

        return await self._while_awaited(client, in_its_turn())

    async def _while_awaited(self, client: Receive, work: Awaitable[T]) -> T:
        """Cancels the work when the client leaves, or the server stops."""
        working = asyncio.ensure_future(work)
        leaving = asyncio.create_task(_until_gone(client))
        stopping = asyncio.create_task(self._stopping.wait())
        try:
            await asyncio.wait([working, leaving, stopping], return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                return working.result()
            raise ClientDisconnect if leaving.done() else CutOffError
        finally:
            for task in (working, leaving, stopping):
                task.cancel()


class _Lines(Response):
    """An error before the first line has its own status. A later one is the last line."""

    def __init__(self, run: Callable[[Receive, Hear], Awaitable[None]]) -> None:
        super().__init__()
        self._run, self._has_begun = run, False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._run(receive, partial(self._send_line, send))
        except TablelogError as error:
            if not self._has_begun:
                raise
            line = {"error": {"code": error.code, "detail": detail_of(error)}}
            await self._send_line(send, shown_json(line, orjson.OPT_APPEND_NEWLINE))
        await send({"type": "http.response.body"})

    async def _send_line(self, send: Send, line: bytes) -> None:
        if not self._has_begun:
            self._has_begun = True
            headers = [(b"content-type", _MEDIA_TYPE.encode())]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await send({"type": "http.response.body", "body": line, "more_body": True})
        except TimeoutError:  # A client that has stopped reading must not hold a worker.
            raise ClientDisconnect from None


async def _until_gone(client: Receive) -> None:
    while (await client())["type"] != "http.disconnect":
        pass
