"""The server-sent events that bring one stream up to date."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.languages import reading, shown_json
from tablelog.domain.messages import ENGLISH, Language
from tablelog.service.http.live.page import page_of
from tablelog.service.http.live.snapshot import Snapshot


class Asked(NamedTuple):
    viewer: int  # of the view
    reader: int  # of the lines
    after: int  # the version of the last line that the stream has had
    views: bool
    boards: bool
    language: Language = ENGLISH


def news(snapshot: Snapshot, told: Snapshot | None, asked: Asked) -> bytes:
    """`told` is the snapshot that the stream was sent last."""
    reader = snapshot.alike_since(asked.reader, asked.after)
    with reading(asked.language):
        events = _lines(snapshot, reader, asked.after, asked.language)
        if asked.views or asked.boards:
            viewer = asked.viewer
            view = snapshot.view(viewer) if asked.views else snapshot.brief_view(viewer)
            if asked.boards:
                view |= page_of(snapshot, viewer, told)
            events += event("event: view", view)
    return events or b": up to date\n\n"


def event(field: str, data: Json) -> bytes:
    return b"%s\ndata: %s\n\n" % (field.encode(), shown_json(data))


@lru_cache(maxsize=8)
def _lines(snapshot: Snapshot, viewer: int, after: int, _: Language) -> bytes:
    """Cached, since a game's streams ask one after another."""
    lines = snapshot.lines(viewer, after)
    return b"".join(event(f"id: {line['version']}", line) for line in lines)
