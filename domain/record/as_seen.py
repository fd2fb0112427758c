"""One line of a record, as a viewer saw it when it was made."""

from dataclasses import replace

from tablelog.domain.events.lines import Event, StepEvent
from tablelog.domain.events.rulings import Rewriting
from tablelog.domain.rules.setup import Setup


def seen_at_the_time(setup: Setup, event: Event, viewer: int) -> Event:
    if isinstance(event, Rewriting):
        return replace(event, line=seen_at_the_time(setup, event.line, viewer))
    return (
        setup.rules.view.as_seen(setup, [event], viewer)[0]
        if isinstance(event, StepEvent)
        else event
    )
