"""Has the live tables' pages worked out on another core. They are most of a move's cost."""

from __future__ import annotations

import asyncio
import multiprocessing
import pickle
import socket
from collections import deque
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from itertools import count
from multiprocessing.process import BaseProcess
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary, finalize

from tablelog.service.http.live.news import Asked, news
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.work.painting import Order, packed, paint
from tablelog.service.http.work.pool import block_ctrl_c
from tablelog.service.http.work.worker import LENGTH, framed
from tablelog.service.logs import log_always
from tablelog.service.workers import with_our_import_path

_STREAMS_AT_ONCE = 20  # The first of them waits for the last.
_ORDERS_AHEAD = 3  # So that the process has its next one while the server is busy with moves.
_SILENT_SECONDS = 30

Wanted = tuple[Snapshot, Snapshot | None, Asked]  # as for `news`


class _Waiting(NamedTuple):
    wanted: Wanted
    painted: asyncio.Future[bytes | None]


class Painter:
    """Belongs to the event loop. Its process starts with the first page, and again if it dies."""

    def __init__(self) -> None:
        self._waiting: asyncio.Queue[_Waiting] = asyncio.Queue()

    async def news(self, snapshot: Snapshot, told: Snapshot | None, asked: Asked) -> bytes:
        """What the process fails to give is worked out here."""
        painted = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait(_Waiting((snapshot, told, asked), painted))
        return await painted or news(snapshot, told, asked)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        serving = asyncio.create_task(self._serve())
        try:
            yield
        finally:
            serving.cancel()

    async def _serve(self) -> None:
        while True:
            sent = deque([await self._next_batch()])  # the batches that are not answered yet
            try:
                async with _process() as (reader, writer), asyncio.TaskGroup() as group:
                    orders, replies = Orders(), asyncio.Semaphore(0)
                    room = asyncio.Semaphore(_ORDERS_AHEAD)
                    group.create_task(_take_replies(reader, sent, replies, room))
                    while True:
                        writer.write(framed(orders.of([waiting.wanted for waiting in sent[-1]])))
                        replies.release()
                        await room.acquire()
                        sent.append(await self._next_batch())
            except Exception as error:
                cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                log_always("painter lost", reason=type(cause).__name__)
                for batch in sent:
                    _answer(batch, [None] * len(batch))

    async def _next_batch(self) -> list[_Waiting]:
        """Without the streams that have closed meanwhile."""
        batch = [await self._waiting.get()]
        while not self._waiting.empty() and len(batch) < _STREAMS_AT_ONCE:
            batch.append(self._waiting.get_nowait())
        return [waiting for waiting in batch if not waiting.painted.done()]


class Orders:
    """Knows which snapshots one process has. It keeps each for as long as the server does."""

    def __init__(self) -> None:
        self._numbers: WeakKeyDictionary[Snapshot, int] = WeakKeyDictionary()
        self._latest: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()  # by game
        self._gone: deque[int] = deque()
        self._unused_numbers = count()

    def of(self, wanted: Sequence[Wanted]) -> Order:
        order = Order([], [], [self._gone.popleft() for _ in range(len(self._gone))])
        for snapshot, told, asked in wanted:
            told_number = self._number(told, order) if told else None
            order.wanted.append((self._number(snapshot, order), told_number, asked))
        return order

    def _number(self, snapshot: Snapshot, order: Order) -> int:
        """The order brings a snapshot that the process lacks."""
        if (number := self._numbers.get(snapshot)) is not None:
            return number
        number = self._numbers[snapshot] = next(self._unused_numbers)
        finalize(snapshot, self._gone.append, number)
        earlier, self._latest[snapshot.game_id] = self._latest.get(snapshot.game_id), snapshot
        if earlier and (play := snapshot.play_since(earlier)):
            order.new.append((number, (self._numbers[earlier], play)))
        else:
            order.new.append((number, packed(snapshot)))
        return number


async def _take_replies(
    reader: asyncio.StreamReader,
    sent: deque[list[_Waiting]],
    due: asyncio.Semaphore,
    room: asyncio.Semaphore,
) -> None:
    while await due.acquire():
        _answer(sent[0], await _reply(reader))
        sent.popleft()
        room.release()


def _answer(batch: Sequence[_Waiting], painted: Sequence[bytes | None]) -> None:
    for waiting, events in zip(batch, painted, strict=True):
        if not waiting.painted.done():
            waiting.painted.set_result(events)


async def _reply(reader: asyncio.StreamReader) -> list[bytes | None]:
    async with asyncio.timeout(_SILENT_SECONDS):
        (length,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
        painted: list[bytes | None] = pickle.loads(await reader.readexactly(length))
        return painted


@asynccontextmanager
async def _process() -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=ours, limit=2**22)
    process = None
    try:
        with theirs, ThreadPoolExecutor(1, initializer=block_ctrl_c) as starter:
            process = await asyncio.wrap_future(starter.submit(_start, theirs))
        yield reader, writer
    finally:
        writer.transport.abort()
        if process:
            process.kill()


def _start(server: socket.socket) -> BaseProcess:
    """Not from the workers' fork server, which has a lower priority than moves should have."""
    process = multiprocessing.get_context("spawn").Process(
        target=paint, args=(server,), daemon=True
    )
    with with_our_import_path():
        process.start()
    return process
