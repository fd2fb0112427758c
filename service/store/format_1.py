"""Upcasts the first release's events as they are read. No stored event is ever rewritten.

That release kept headers and lines as text, every ruling under one topic, and no timestamps.
"""

from __future__ import annotations

from datetime import UTC, datetime

import orjson

from tablelog.domain.aggregate.branch import StoredBranch
from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.aggregate.lines import LineAdded, StreamEvent
from tablelog.domain.data import Json
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.header.reader import read_header
from tablelog.domain.notation.lines import read_entry, remembered_action
from tablelog.domain.record.record import FIRST_EDITION
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tablelog.service.store.fields import dumps
from tablelog.service.store.topics import OTHER_EVENTS

_ANY_RULING = "record.ruling-made"
_NO_TIME = datetime.fromtimestamp(0, UTC).isoformat()


class TextLine(StreamEvent):
    """It cannot be read without its game's players and cards, so the projector upcasts it."""

    topic: str
    text: str
    seat: int | None = None
    line: int | None = None
    meta: Json | None = None
    link: str | None = None
    place: int | None = None

    def upcast(self, setup: Setup) -> LineAdded:
        if self.seat is None:
            event = read_entry(setup, self.text).event
        else:
            event = remembered_action(setup.rules, setup.edition, self.seat, self.text)
        if self.topic != (_ANY_RULING if isinstance(event, Ruling) else event.TOPIC):
            raise ValueError("this release does not know such an event")
        where = self.originator_id, self.originator_version, self.timestamp
        return LineAdded(*where, event, self.line, self.meta, self.link, self.place)  # type: ignore[call-arg]


def upcast(topic: str, state: Json) -> tuple[type[StreamEvent], Json]:
    """The event's class and its state, as this release would have stored them."""
    kind = OTHER_EVENTS.get(topic, TextLine)
    if kind is TextLine:
        state["topic"] = topic
    elif kind is StoredGame.Created:
        header = read_header(state["header"], GAMES, unnamed=FIRST_EDITION).header
        state |= {"originator_topic": StoredGame.TOPIC, "header": orjson.loads(dumps(header))}
    elif kind is StoredBranch.Created:
        fork = parse_ref(state.pop("before"))._asdict()
        state |= {"originator_topic": StoredBranch.TOPIC, "fork": fork}
    elif kind is StoredGame.Sealed:
        state = {"seal": state}
    elif kind is StoredGame.RequestAnswered:
        seat, key, line = state.pop("seat"), state.pop("key"), state.pop("line")
        if "refused" in state:
            state = dict(zip(("message", "rule", "nearest"), state["refused"], strict=True))
        state = {"seat": seat, "key_hash": key, "line_hash": line, "answer": state}
    state["timestamp"] = _NO_TIME
    return kind, state
