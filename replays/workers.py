"""Spreads numbered tasks over the cores.

Workers are forked, so a task may be any closure. The standard pools are of no use here: one
hangs when a worker dies, and the other cannot stop a worker in the middle of a task.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Protocol, TypeVar

from tablelog.domain.errors import TablelogError

R = TypeVar("R")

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
    """The results of tasks 0 to `count` - 1, in order. With no fork, this process does them."""
    if cores is not None and cores < 1:
        raise TablelogError(f"cores must be at least 1, not {cores}")
    workers = min(cores or all_cores(), count)
    if workers > 1 and hasattr(os, "fork") and not multiprocessing.current_process().daemon:
        with ExitStack() as stack:
            yield _gather(task, count, [_start(task, stack) for _ in range(workers)])
    else:
        yield map(task, range(count))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(task: Callable[[int], object], stack: ExitStack) -> Connection:
    """The worker never hears Ctrl-C. It is killed when the stack unwinds, for whatever reason."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(task, theirs, ours), daemon=True)
    with _interrupts_held(), theirs:
        worker.start()
        stack.callback(worker.join)
        stack.callback(worker.kill)
        return stack.enter_context(ours)


def _work(task: Callable[[int], object], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()  # so that the pipe ends if the parent is killed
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
