"""One line of a record, as a viewer saw it when it was made."""

from dataclasses import replace
from typing import TypeVar, cast

from tablelog.domain.events.lines import Event, StepEvent
from tablelog.domain.events.own_phrases import UNTOLD
from tablelog.domain.events.rulings import Amended, Rewriting
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING

E = TypeVar("E", bound=Event)


def seen_at_the_time(setup: Setup, event: E, viewer: int) -> E:
    if isinstance(event, Rewriting):
        return replace(event, line=seen_at_the_time(setup, event.line, viewer))
    if isinstance(event, Amended) and viewer != EVERYTHING:
        return replace(event, was=UNTOLD)
    if isinstance(event, StepEvent):
        return cast(E, setup.rules.view.as_seen(setup, [event], viewer)[0])
    return event
