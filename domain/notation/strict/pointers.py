"""Checks that every label, fork and ruling points at a line that is there."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError, UnreadableError
from tablelog.domain.events.rulings import Assign, Ruling
from tablelog.domain.notation.strict.problems import problems_of
from tablelog.domain.record.numbering import all_lines
from tablelog.domain.record.record import Record


def check_pointers(record: Record) -> None:
    pointers = [entry for entry in record.entries if entry.label or isinstance(entry.event, Ruling)]
    if not (pointers or record.branches):
        return
    for _ in all_lines(record):
        pass  # Numbering a line of play raises for a pointer that does not fit.
    for entry in pointers:
        if isinstance(entry.event, Assign):
            try:
                for share in entry.event.shares:
                    record.ancestry(share.branch)
            except TablelogError as error:
                raise UnreadableError(problems_of(error, entry.line or 1)) from None
