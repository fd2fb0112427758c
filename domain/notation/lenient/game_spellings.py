"""A typed line, with the spellings of its game."""

from __future__ import annotations

from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore, no_events
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed_line import TypedLine


def typed_line(
    setup: Setup, text: str, start: int = 0, before: EventsBefore = no_events
) -> TypedLine:
    return TypedLine(text, start, spellings_of(setup.rules.name), before)
