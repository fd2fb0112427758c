"""The server-sent events that bring one stream up to date."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import orjson

from tablelog.domain.data import Json
from tablelog.service.http.live.page import page_of
from tablelog.service.http.live.snapshot import Snapshot


class Asked(NamedTuple):
    viewer: int  # of the view
    reader: int  # of the lines
    after: int  # the version of the last line that the stream has had
    views: bool
    boards: bool


def news(snapshot: Snapshot, told: Snapshot | None, asked: Asked) -> bytes:
    """`told` is the snapshot that the stream was sent last."""
    events = _lines(snapshot, snapshot.alike_since(asked.reader, asked.after), asked.after)
    if asked.views or asked.boards:
        view = snapshot.view(asked.viewer) if asked.views else snapshot.brief_view(asked.viewer)
        if asked.boards:
            view |= page_of(snapshot, asked.viewer, told)
        events += event("event: view", view)
    return events or b": up to date\n\n"


def event(field: str, data: Json) -> bytes:
    return b"%s\ndata: %s\n\n" % (field.encode(), orjson.dumps(data))


@lru_cache(maxsize=8)
def _lines(snapshot: Snapshot, viewer: int, after: int) -> bytes:
    """Cached, since a game's streams ask one after another."""
    lines = snapshot.lines(viewer, after)
    return b"".join(event(f"id: {line['version']}", line) for line in lines)
