"""Tells the lines that leave open what happened on the table."""

from __future__ import annotations

from tablelog.domain.events.lines import Event, Hole, PlayerStep, TableStep
from tablelog.domain.notation.lines import write_event
from tablelog.domain.rules.setup import Setup


def is_hole(setup: Setup, event: Event) -> bool:
    """Unknown cards in a hand are none: they were never on the table for all to see."""
    if isinstance(event, Hole):
        return True
    if isinstance(event, PlayerStep):
        return "?" in setup.rules.notation.parts(event).fields.values()
    return isinstance(event, TableStep) and "?" in write_event(setup, event)
