"""Says why a line is refused, without giving away a card."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events import Event, Step
from tablelog.domain.games import rulebook
from tablelog.domain.notation.lines import write_event
from tablelog.domain.outcomes import EVERYTHING, Fault, sees
from tablelog.domain.setup import Setup
from tablelog.domain.text import nearest
from tablelog.projections.faults import explain
from tablelog.projections.run import Run

_SUGGESTIONS = 3


def without_cards(setup: Setup, rule: str) -> str:
    """In place of an explanation that would show hidden cards."""
    return f"The line breaks this rule: {rulebook(setup.game)[rule].text}"


def refusal(
    run: Run, event: Event, faults: Sequence[Fault], viewer: int = EVERYTHING
) -> IllegalMoveError:
    """`run` stands before the line."""
    setup, game, table = run.setup, run.game, run.table
    fault = next((fault for fault in faults if sees(viewer, fault.seen_by)), faults[0])
    seat = event.seat if isinstance(event, Step) else fault.seat
    if sees(viewer, fault.seen_by):
        message = explain(setup, fault, seat)
    else:
        message = without_cards(setup, fault.rule)
    if not isinstance(event, Step) or event.CHANCE or run.finished:
        return IllegalMoveError(message, fault.rule)
    all_open = game.view(table, viewer) == game.view(table, EVERYTHING)
    shown = [m for m in game.moves(table, run.strict) if all_open or sees(viewer, m.seat)]
    lines = [write_event(setup, move) for move in shown]
    return IllegalMoveError(
        message, fault.rule, nearest(write_event(setup, event), lines, _SUGGESTIONS)
    )
