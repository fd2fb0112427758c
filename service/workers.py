"""A `map` that runs its jobs in worker processes, on loky."""

from __future__ import annotations

import gc
import io
import os
import pickle
import random
import signal
import sys
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reader_language, set_reader_language
from tablelog.domain.messages import Language, Message
from tablelog.service import logs

# loky and multiprocessing are slow to import, so that waits until workers are started.
if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

J = TypeVar("J")
R = TypeVar("R")

_SAMPLE_SECONDS = 0.1  # of work, from which the time that is left is estimated
_WORTH_WORKERS_SECONDS = 1.5  # less work than this does not pay for starting workers
_BATCH_SECONDS = 0.05  # quick jobs are sent several at a time, since sending takes time too
_BATCHES_PER_WORKER = 64  # at least, so that uneven jobs are shared fairly
_BATCHES_AHEAD = 16  # for each worker; results that come early wait in memory

_environment_lock = threading.Lock()


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Use it in a `with` block. Leaving the block, for any reason, ends every worker.

    With no `cores`, work that is short stays in this process, and other work gets all cores.
    """

    def __init__(self, cores: int | None = None) -> None:
        if cores is not None and cores < 1:
            raise TablelogError(Message("cores must be at least 1, not {cores}", cores=cores))
        self._cores = cores
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def map(self, function: Callable[[J], R], jobs: Sequence[J], /) -> Iterator[R]:
        """The results, in the jobs' order.

        Each worker gets a copy of `function`, which may be a lambda or a closure. One that
        cannot be copied runs in this process.
        """
        done = 0
        if self._cores is None:
            for result in _map_while_short(function, jobs):
                done += 1
                yield result
        jobs = jobs[done:]
        count = min(self._cores or all_cores(), len(jobs))
        if count > 1 and _may_have_children() and (packed := _packed(function)):
            yield from self._map_in_workers(function, packed, jobs, count)
        else:
            yield from map(function, jobs)

    def _map_in_workers(
        self, function: Callable[[J], R], packed: bytes, jobs: Sequence[J], count: int
    ) -> Iterator[R]:
        from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

        largest = len(jobs) // (count * _BATCHES_PER_WORKER)
        size, unsent = 1, iter(jobs)
        sent: deque[tuple[list[J], Future[_BatchResult]]] = deque()
        try:
            # Ctrl-C interrupts only the main thread, so it cannot leave a worker half started.
            with ThreadPoolExecutor(1) as starter:
                executor = starter.submit(self._start, packed, count, reader_language()).result()
            while True:
                while len(sent) < count * _BATCHES_AHEAD and (batch := list(islice(unsent, size))):
                    sent.append((batch, executor.submit(_run_batch, batch)))
                if not sent:
                    break
                batch, future = sent.popleft()
                found = future.result()
                yield from _completed(function, batch, found)
                if found.seconds:
                    size = max(1, min(int(len(batch) * _BATCH_SECONDS / found.seconds), largest))
        except BrokenExecutor:
            raise ChildProcessError(Message("a worker died before its work was done")) from None
        executor.shutdown()

    def _start(self, packed: bytes, count: int, language: Language) -> Any:
        """Gives a loky executor whose workers run. Call it in a thread of its own."""
        from multiprocessing import Pipe, resource_tracker

        from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

        workers_end, parents_end = Pipe(duplex=False)
        self._cleanup.enter_context(workers_end)
        self._cleanup.enter_context(parents_end)
        settings = (packed, workers_end, logs.is_verbose(), language)
        with with_our_import_path():
            if os.name == "posix":
                # Workers inherit the blocked Ctrl-C. Starting the tracker later would unblock it.
                resource_tracker.ensure_running()
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            executor = ProcessPoolExecutor(count, initializer=_prepare_worker, initargs=settings)
            # To kill them, loky needs psutil or the `pgrep` command.
            self._cleanup.callback(executor.shutdown, kill_workers=True)
            executor.submit(_run_batch, ())  # loky starts its workers with the first job
        return executor


def _map_while_short(function: Callable[[J], R], jobs: Sequence[J]) -> Iterator[R]:
    """Stops as soon as the jobs that are left seem worth starting workers for."""
    spent = 0.0
    for done, job in enumerate(jobs, 1):
        began = time.perf_counter()
        result = function(job)
        spent += time.perf_counter() - began
        yield result
        seconds_left = spent / done * (len(jobs) - done)
        if spent > _SAMPLE_SECONDS and seconds_left > _WORTH_WORKERS_SECONDS:
            return


def _may_have_children() -> bool:
    """False in a worker of a script's own `multiprocessing.Pool`."""
    from multiprocessing import current_process

    return not current_process().daemon


@contextmanager
def with_our_import_path() -> Iterator[None]:
    """A Python that is started in this block imports what this one does.

    Otherwise it would import a `random.py` that lies among the records in the working folder.
    """
    wanted = {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with _environment_lock:
        before = {name: os.environ[name] for name in wanted if name in os.environ}
        os.environ.update(wanted)
        try:
            yield
        finally:
            for name in wanted:
                del os.environ[name]
            os.environ.update(before)


def _packed(function: object) -> bytes | None:
    """None if it holds something that cannot be pickled, such as an open file."""
    import cloudpickle  # type: ignore[import-untyped]

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> object:
            # After `from random import choice`, a copy would escape the worker's `random.seed`.
            if value is _shared_generator():
                return _shared_generator, ()
            return super().reducer_override(value)

    file = io.BytesIO()
    try:
        Pickler(file).dump(function)
    except Exception:  # a user's object may raise anything
        return None
    # What does not fit into a pipe's buffer makes the workers start one after another.
    return zlib.compress(file.getvalue(), 1)


def _shared_generator() -> object:
    """The generator behind the functions of the `random` module."""
    return random.seed.__self__  # type: ignore[attr-defined]


class _BatchResult(NamedTuple):
    results: list[Any]  # of the batch's first jobs
    failure: str | None = None  # what the next one raised
    seconds: float = 0


def _completed(function: Callable[[J], R], batch: Sequence[J], found: _BatchResult) -> Iterator[R]:
    """Does here what the worker left undone, so that an error has its cause and traceback."""
    yield from found.results
    yield from map(function, batch[len(found.results) :])
    if found.failure:
        raise TablelogError(
            Message("a run failed, but not when it was repeated: {error}", error=found.failure)
        )


# The rest runs in a worker.

_function: Callable[[Any], Any] | None = None


def _prepare_worker(packed: bytes, parent: Connection, verbose: bool, language: Language) -> None:
    global _function
    set_reader_language(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    if verbose:
        logs.turn_on(verbose=True)
    with suppress(Exception):  # It may need a module that only the parent can import.
        _function = pickle.loads(zlib.decompress(packed))
    gc.freeze()  # loky collects garbage every second; this keeps the modules out of that


def _exit_with(parent: Connection) -> None:
    """loky's workers would wait for ever for a parent that was killed."""
    with suppress(EOFError, OSError):
        parent.recv()
    os._exit(1)


def _run_batch(batch: Sequence[object]) -> _BatchResult:
    if _function is None:
        return _BatchResult([])
    results = []
    began = time.perf_counter()
    for job in batch:
        try:
            results.append(_function(job))
        except Exception as error:
            return _BatchResult(results, failure=repr(error))
    return _BatchResult(results, seconds=time.perf_counter() - began)
