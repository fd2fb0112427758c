"""Spreads numbered tasks over the cores.

Workers are forked where that is possible and safe, so a task may be any closure. Otherwise they
are started afresh, if the task can be pickled. The standard pools are of no use here: one hangs
when a worker dies, and the other cannot stop a worker in the middle of a task.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any, Protocol, TypeVar

from tablelog.domain.errors import TablelogError

R = TypeVar("R")

_starting = threading.Lock()
_AHEAD = 16  # tasks for each worker; results that come early wait in memory


class Progress(Protocol):
    def __call__(self, results: Iterable[R], total: int, /) -> Iterable[R]:
        """Hands the results on as they come."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    task: Callable[[int], R], count: int, cores: int | None, progress: Progress | None = None
) -> list[R]:
    with streamed(task, count, cores) as results:
        return list(progress(results, count) if progress else results)


@contextmanager
def streamed(task: Callable[[int], R], count: int, cores: int | None) -> Iterator[Iterator[R]]:
    """The results of tasks 0 to `count` - 1, in order."""
    if cores is not None and cores < 1:
        raise TablelogError(f"cores must be at least 1, not {cores}")
    workers = min(cores or all_cores(), count)
    if workers > 1 and (method := _start_method(task)):
        with ExitStack() as stack:
            yield _gather(task, count, [_start(task, method, stack) for _ in range(workers)])
    else:
        yield map(task, range(count))


def _start_method(task: object) -> str | None:
    if multiprocessing.current_process().daemon:
        return None
    forks = hasattr(os, "fork")
    # A server's other threads may hold locks, which a fork would inherit.
    if not forks or threading.current_thread() is not threading.main_thread():
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            pickle.dumps(task)
            return "spawn"
    return "fork" if forks else None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    hold = getattr(signal, "pthread_sigmask", None)  # not on Windows
    before = hold and hold(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if hold:
            hold(signal.SIG_SETMASK, before)


def _start(task: Callable[[int], object], method: str, stack: ExitStack) -> Connection:
    """The worker never hears Ctrl-C. It is killed when the stack unwinds, for whatever reason."""
    context: Any = multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    forked = method == "fork"
    worker = context.Process(
        target=_work, args=(task, theirs, ours if forked else None), daemon=True
    )
    with _interrupts_held(), theirs, _starting:
        script = sys.modules["__main__"]
        # A fresh worker would run the user's script again, which may not expect that.
        sys.modules["__main__"] = script if forked else ModuleType("__main__")
        try:
            worker.start()
        finally:
            sys.modules["__main__"] = script
        stack.callback(worker.join)
        stack.callback(worker.kill)
        connection: Connection = stack.enter_context(ours)
        return connection


def _work(task: Callable[[int], object], pipe: Connection, parents_end: Connection | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parents_end:
        parents_end.close()  # so that the pipe ends if the parent is killed
    elif hasattr(os, "nice"):
        os.nice(5)  # behind a server's tables
    with suppress(EOFError, OSError):
        while True:
            number = pipe.recv()
            try:
                pipe.send((number, task(number), None))
            except Exception as error:
                pipe.send((number, None, repr(error)))


def _gather(task: Callable[[int], R], count: int, idle: list[Connection]) -> Iterator[R]:
    busy: list[Connection] = []
    early: dict[int, tuple[R, str | None]] = {}
    window, given, due = _AHEAD * len(idle), 0, 0
    while due < count:
        try:
            while idle and given < min(count, due + window):
                busy.append(idle.pop())
                busy[-1].send(given)
                given += 1
            ready = [] if due in early else wait(busy)
            for pipe in [pipe for pipe in busy if pipe in ready]:
                number, result, failure = pipe.recv()
                early[number] = result, failure
                busy.remove(pipe)
                idle.append(pipe)
        except (EOFError, ConnectionError):
            raise ChildProcessError("a worker died before its work was done") from None
        if due in early and not ready:  # only once the idle workers have their next tasks
            result, failure = early.pop(due)
            if failure:
                task(due)  # fails again here, with its cause and its traceback
                raise TablelogError(f"a run failed, but not when it was repeated: {failure}")
            yield result
            due += 1
