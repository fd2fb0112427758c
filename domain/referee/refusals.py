"""Says why a line is refused, without giving away a card."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events.lines import Event, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.faults.located import explain
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.domain.text.nearest import nearest

_SUGGESTIONS = 3


def without_cards(setup: Setup, rule: str) -> Message:
    """In place of an explanation that would show hidden cards."""
    return Message("The line breaks this rule: {rule}", rule=setup.rules.rulebook[rule].text)


def refusal(
    run: Run, event: Event, faults: Sequence[Fault], viewer: int = EVERYTHING
) -> IllegalMoveError:
    """`run` stands before the line."""
    setup, rules, table = run.setup, run.rules, run.table
    fault = next((fault for fault in faults if sees(viewer, fault.seen_by)), faults[0])
    seat = event.seat if isinstance(event, StepEvent) else fault.seat
    if sees(viewer, fault.seen_by):
        message = explain(setup, fault, seat)
    else:
        message = without_cards(setup, fault.rule)
    if not isinstance(event, StepEvent) or event.CHANCE or run.finished:
        return IllegalMoveError(message, fault.rule)
    all_open = rules.view.state(table, viewer) == rules.view.state(table, EVERYTHING)
    shown = [m for m in rules.moves.legal(table, run.strict) if all_open or sees(viewer, m.seat)]
    lines = [write_event(setup, move) for move in shown]
    return IllegalMoveError(
        message, fault.rule, nearest(write_event(setup, event), lines, _SUGGESTIONS)
    )
