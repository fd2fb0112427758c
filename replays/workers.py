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
from typing import Any, TypeVar

from tablelog.domain.errors import TablelogError

R = TypeVar("R")

# Takes the results as they come, and how many there will be, and hands them on.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    task: Callable[[int], R], count: int, cores: int | None, progress: Progress | None = None
) -> list[R]:
    """The results of tasks 0 to `count` - 1, in that order."""
    if cores is not None and cores < 1:
        raise TablelogError(f"cores must be at least 1, not {cores}")
    workers = min(cores or all_cores(), count)
    can_fork = hasattr(os, "fork") and not multiprocessing.current_process().daemon
    with ExitStack() as stack:
        results: Iterable[tuple[int, R]] = ((number, task(number)) for number in range(count))
        if workers > 1 and can_fork:
            pipes = [_start(task, stack) for _ in range(workers)]
            results = _gather(task, count, pipes)
        found = dict(progress(results, count) if progress else results)
    return [found[number] for number in range(count)]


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


def _gather(
    task: Callable[[int], R], count: int, pipes: list[Connection]
) -> Iterator[tuple[int, R]]:
    for number, pipe in enumerate(pipes):
        pipe.send(number)
    waiting, busy = iter(range(len(pipes), count)), list(pipes)
    while busy:
        ready = wait(busy)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            try:
                number, result, failure = pipe.recv()
                if (following := next(waiting, None)) is None:
                    busy.remove(pipe)
                else:
                    pipe.send(following)
            except (EOFError, ConnectionError):
                raise ChildProcessError("a worker died before its work was done") from None
            if failure:
                task(number)  # fails again here, with its cause and its traceback
                raise TablelogError(f"a run failed, but not when it was repeated: {failure}")
            yield number, result
