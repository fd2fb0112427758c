"""Tells the lines that leave open what happened on the table."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Hole, PlayerStep, TableStep
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.rules.setup import Setup


def is_hole(setup: Setup, event: Event) -> bool:
    """Unknown cards in a hand are none: they were never on the table for all to see."""
    if isinstance(event, Hole):
        return True
    if isinstance(event, PlayerStep):
        return "?" in setup.rules.notation.parts(event).fields.values()
    return isinstance(event, TableStep) and "?" in write_event(setup, event)


def check_known(setup: Setup, event: Event) -> None:
    """Refuses a line of a hosted game that leaves something unknown."""
    if isinstance(event, Hole) or (
        isinstance(event, PlayerStep) and "?" in setup.rules.notation.write_action(event)
    ):
        raise TablelogError(
            Message(
                "a hosted game knows every step and card, so nothing can be left out: "
                "name each in place of ? or ..."
            )
        )
