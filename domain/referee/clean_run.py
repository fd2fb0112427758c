"""A short cut for a game with nothing wrong. A test holds it equal to `find_faults`."""

from __future__ import annotations

from tablelog.domain.events.lines import Claim, Event, Places, Result, Skip, StepEvent, UnknownStep
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import Record
from tablelog.domain.referee.run import Run


def clean_run(record: Record) -> Run | None:
    """The run of a game that was simply played, as most are; None at the first fault, hole,
    dispute, label, place line or round without steps. Not numbering the steps saves a third of
    its audit."""
    run = Run(record.setup)
    table, take_step = run.table, run.rules.effects.take
    has_stepped = False  # since the last line that is no step
    for entry in record.entries:
        event = entry.event
        if not isinstance(event, StepEvent):
            if not _is_plain(run, event) or run.take(event):
                return None
            has_stepped = False
        elif entry.label or isinstance(event, UnknownStep):
            return None
        elif has_stepped and not table.over:
            # After the first of a row of steps, `run.take` would do no more than this.
            if take_step(table, event, False, None):
                return None
        elif run.take(event):
            return None
        else:
            has_stepped = True
    # What is seen below a step may settle what it left unchecked.
    return None if table.unchecked else run


def _is_plain(run: Run, event: Event) -> bool:
    """Whether a line that is no step means the same whatever lines surround it."""
    if isinstance(event, (Claim, Ruling, Skip, Places)):
        return False
    if isinstance(event, Result) and run.table.round and not run.finished:
        return False
    return run.table.round in (0, run.rounds.stepped_in)
