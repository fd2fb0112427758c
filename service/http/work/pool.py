"""The server's worker processes. Each does one task at a time, and is killed to stop it."""

from __future__ import annotations

import asyncio
import multiprocessing
import pickle
import signal
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reader_language
from tablelog.domain.messages import Message
from tablelog.service.http.problems import RefusedError
from tablelog.service.http.work.worker import LENGTH, Priority, Reply, Task, framed, work
from tablelog.service.workers import with_our_import_path

T = TypeVar("T")

Hear = Callable[[bytes], Awaitable[None]]  # takes each line that a task tells

_IDLE_SECONDS = 60
_DYING_SECONDS = 0.5  # A fork server that was killed is started anew only once it is gone.
_BROKEN = EOFError, OSError


class CutOffError(TablelogError):
    code = "interrupted"

    def __init__(self) -> None:
        super().__init__(Message("The work was cut off, and nothing was changed. Try again."))


class WorkerBugError(Exception):
    def __init__(self, report: list[str]) -> None:
        self.report = report


class Lane:
    """Lets so many requests have a worker at once, and so many more wait for their turn."""

    def __init__(self, priority: Priority, workers: int, waiting: int) -> None:
        self.pool = Pool(priority)
        self._workers, self._places = asyncio.Semaphore(workers), workers + waiting
        self._same_work: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, work_key: Hashable | None = None) -> AsyncIterator[None]:
        """Requests with the same key go one by one: to find a kept result, or to take turns."""
        if not self._places:
            raise RefusedError(
                "too-many", Message("The server has too much to work out. Try again in a moment.")
            )
        self._places -= 1
        try:
            lock = self._same_work.setdefault(work_key, asyncio.Lock()) if work_key else None
            async with lock or nullcontext(), self._workers:
                yield
        finally:
            self._places += 1


class Pool:
    """Belongs to the event loop. It has as many workers as tasks, which a `Lane` limits."""

    def __init__(self, priority: Priority) -> None:
        self._priority = priority
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._starter = ThreadPoolExecutor(1, initializer=block_ctrl_c)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Prepares for the first task in the background, and ends the idle workers afterwards."""
        self._starter.submit(_start_fork_server)
        try:
            yield
        finally:
            self._starter.shutdown(wait=False, cancel_futures=True)
            while self._idle:
                self._take_idle().kill()

    async def run(self, task: Task[T], hear: Hear | None = None) -> T:
        """Raises what the task refuses with. Cancelling this stops the task."""
        worker = None
        try:
            worker = await self._begun(framed((reader_language(), task)))
            reply, value = await worker.receive()
            while reply is Reply.LINE:
                assert hear
                await hear(value)
                reply, value = await worker.receive()
        except BaseException as error:
            if worker:
                worker.kill()
            if isinstance(error, _BROKEN):
                raise CutOffError from None
            raise
        self._keep(worker)
        if reply is Reply.REFUSAL:
            raise value
        if reply is Reply.BUG:
            raise WorkerBugError(value)
        result: T = value
        return result

    async def _begun(self, task: bytes) -> _Worker:
        """Passes over workers that have died while they were idle."""
        while self._idle:
            with suppress(*_BROKEN):
                return await self._take_idle().begin(task)
        with suppress(*_BROKEN):
            return await (await _Worker.start(self._starter, self._priority)).begin(task)
        await asyncio.sleep(_DYING_SECONDS)
        return await (await _Worker.start(self._starter, self._priority)).begin(task)

    def _take_idle(self) -> _Worker:
        """The one that was used last, so that the others can time out."""
        worker, timer = self._idle.popitem()
        timer.cancel()
        return worker

    def _keep(self, worker: _Worker) -> None:
        def time_out() -> None:
            if len(self._idle) > 1:
                del self._idle[worker]
                worker.kill()

        self._idle[worker] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, time_out)


class _Worker:
    def __init__(
        self, process: BaseProcess, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._process, self._reader, self._writer = process, reader, writer

    @classmethod
    async def start(cls, starter: ThreadPoolExecutor, priority: Priority) -> Self:
        ours, theirs = socket.socketpair()
        started = starter.submit(_start_process, theirs, priority)
        started.add_done_callback(lambda _: theirs.close())
        try:
            process = await asyncio.wrap_future(started)
            return cls(process, *await asyncio.open_connection(sock=ours))
        except BaseException:
            ours.close()  # which ends the worker, if it still starts
            raise

    async def begin(self, task: bytes) -> Self:
        try:
            self._writer.write(task)
            await self.receive()
        except BaseException:
            self.kill()
            raise
        return self

    async def receive(self) -> tuple[Reply, Any]:
        (length,) = LENGTH.unpack(await self._reader.readexactly(LENGTH.size))
        reply, value = pickle.loads(await self._reader.readexactly(length))
        return reply, value

    def kill(self) -> None:
        """Closing its socket would do, but compiled code is slow to notice that."""
        if self._process.is_alive():
            self._process.kill()
        self._writer.transport.abort()


# The rest runs in the starter's thread, since a start waits for the fork server.


def block_ctrl_c() -> None:
    """New processes inherit this, so Ctrl-C cannot break into their imports."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        with with_our_import_path():
            resource_tracker.ensure_running()  # Starting it later would unblock the signal.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _start_fork_server() -> None:
    """It imports everything once, so that a worker starts in milliseconds. Windows has none."""
    if sys.platform != "win32":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["tablelog.service.http.work.preload"])
        with with_our_import_path():
            forkserver.ensure_running()


def _start_process(server: socket.socket, priority: Priority) -> BaseProcess:
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    process: BaseProcess = context.Process(target=work, args=(server, priority), daemon=True)
    _start_fork_server()
    with with_our_import_path():
        process.start()
    return process
