"""The process that works out what the live tables' pages are sent, and what it is asked."""

from __future__ import annotations

import gc
import pickle
import signal
import socket
import struct
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from tablelog.domain.rules.game import AnyRules
from tablelog.service.http.live.news import Asked, news
from tablelog.service.http.live.snapshot import Play, Snapshot
from tablelog.service.http.work.worker import LENGTH, framed


class Order(NamedTuple):
    """The process keeps snapshots by number, so that a move need not bring its whole game."""

    # Each by its number: `packed`, or as the number of an earlier one and the play since.
    new: list[tuple[int, bytes | tuple[int, Play]]]
    wanted: list[tuple[int, int | None, Asked]]  # as for `news`
    gone: list[int]  # those that no later order will name


def packed(snapshot: Snapshot) -> bytes:
    """A shipped edition is only named, so that all of its games share one copy."""
    rules, edition = snapshot.setup.rules, snapshot.setup.edition
    named = {}
    if edition.name in rules.components.EDITIONS and edition is rules.shipped(edition.name):
        named[id(edition)] = rules, edition.name, False
        named[id(edition.figures)] = rules, edition.name, True

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: object) -> object:
            return named.get(id(value))

    Pickler(file := BytesIO()).dump(replace(snapshot, token_hashes={}))
    return file.getvalue()


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, named: tuple[AnyRules, str, bool]) -> object:
        rules, name, only_figures = named
        return rules.shipped(name).figures if only_figures else rules.shipped(name)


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
        if isinstance(sent, bytes):
            kept[number] = _Unpickler(BytesIO(sent)).load()
        else:
            kept[number] = kept[sent[0]].after(sent[1])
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
