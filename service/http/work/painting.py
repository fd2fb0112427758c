"""The process that works out what the live tables' pages are sent, and what it is asked."""

from __future__ import annotations

import gc
import pickle
import signal
import socket
import struct
from contextlib import suppress
from typing import NamedTuple

from tablelog.service.http.live.news import Asked, news
from tablelog.service.http.live.snapshot import Play, Snapshot
from tablelog.service.http.work.worker import LENGTH, framed


class Order(NamedTuple):
    """The process keeps snapshots by number, so that a move need not bring its whole game."""

    # Each by its number: whole, or as the number of an earlier one and the play since.
    new: list[tuple[int, Snapshot | tuple[int, Play]]]
    wanted: list[tuple[int, int | None, Asked]]  # as for `news`
    gone: list[int]  # those that no later order will name


def keep_collections_short() -> None:
    """Collecting garbage stops every table at once. So young objects are taken a few at a time,
    and all of them seldom, since moves leave little to find."""
    gc.freeze()
    gc.set_threshold(2_000, 2, 5_000)


def paint(server: socket.socket) -> None:
    """Carries out one order after another, until the server closes its end or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    keep_collections_short()
    server.setblocking(True)
    kept: dict[int, Snapshot] = {}
    with suppress(OSError, EOFError, struct.error), server, server.makefile("rb") as orders:
        while True:
            (length,) = LENGTH.unpack(orders.read(LENGTH.size))
            server.sendall(framed(carry_out(pickle.loads(orders.read(length)), kept)))


def carry_out(order: Order, kept: dict[int, Snapshot]) -> list[bytes | None]:
    for number, sent in order.new:
        kept[number] = sent if isinstance(sent, Snapshot) else kept[sent[0]].after(sent[1])
    painted = [
        _news_or_none(kept[number], None if told is None else kept[told], asked)
        for number, told, asked in order.wanted
    ]
    for number in order.gone:
        del kept[number]
    return painted


def _news_or_none(snapshot: Snapshot, told: Snapshot | None, asked: Asked) -> bytes | None:
    """One game's failure is not the others'. The server meets it again, and reports it."""
    try:
        return news(snapshot, told, asked)
    except Exception:
        return None
