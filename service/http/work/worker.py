"""A worker process, and what it says to the server."""

from __future__ import annotations

import os
import pickle
import signal
import socket
import struct
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from queue import SimpleQueue
from typing import BinaryIO, TypeVar

import orjson

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading, shown_json

T = TypeVar("T")

Tell = Callable[[Json], None]  # sends the client a line of JSON
Task = Callable[[Tell], T]

LENGTH = struct.Struct("!Q")  # of the pickle that follows


class Reply(Enum):
    BEGUN = auto()
    LINE = auto()
    RESULT = auto()
    REFUSAL = auto()
    BUG = auto()


def framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def bug_report(error: Exception) -> list[str]:
    """For the log. It leaves out the error's message, which might hold a card."""
    return [type(error).__name__, *traceback.format_tb(error.__traceback__)[-3:]]


class Priority(Enum):
    """Moves come before both. At the lowest, a task all but stops while every core is busy."""

    LOW = 10  # how nice the process is
    LOWEST = 19


def lower_priority(priority: Priority) -> None:
    is_lowest = priority is Priority.LOWEST
    with suppress(OSError):
        if hasattr(os, "nice"):
            os.nice(max(priority.value - os.nice(0), 0))
        else:
            import psutil  # type: ignore[import-untyped]

            psutil.Process().nice(
                psutil.IDLE_PRIORITY_CLASS if is_lowest else psutil.BELOW_NORMAL_PRIORITY_CLASS
            )
        if is_lowest and hasattr(os, "SCHED_IDLE"):  # Unlike a nice one, it gives way at once.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def work(server: socket.socket, priority: Priority) -> None:
    """Does one task after another, until the server closes its end or dies."""
    lower_priority(priority)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    server.setblocking(True)
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(server.makefile("rb"), tasks), daemon=True).start()

    def send(reply: Reply, value: object = None) -> None:
        data = framed((reply, value))
        try:
            server.sendall(data)
        except OSError:
            os._exit(0)

    def tell(line: Json) -> None:
        send(Reply.LINE, shown_json(line, orjson.OPT_APPEND_NEWLINE))

    while True:
        task = tasks.get()
        send(Reply.BEGUN)
        try:
            language, do = pickle.loads(task)
            with reading(language):
                send(Reply.RESULT, do(tell))
        except TablelogError as error:
            send(Reply.REFUSAL, error)
        except Exception as error:
            send(Reply.BUG, bug_report(error))


def _listen(server: BinaryIO, tasks: SimpleQueue[bytes]) -> None:
    """In a thread of its own, so that the server's end is noticed in the middle of a task."""
    with suppress(OSError, struct.error):
        while True:
            (length,) = LENGTH.unpack(server.read(LENGTH.size))
            tasks.put(server.read(length))
    os._exit(0)
