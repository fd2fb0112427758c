"""What the recorder of a real table can undo and redo."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal, NamedTuple

from tablelog.domain.events.lines import Claim
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.record import Entry, Record

How = Literal["new", "undo", "redo"]


class Splice(NamedTuple):
    """So many entries from an index on give way to others."""

    place: int
    removed: int
    added: tuple[Entry, ...]

    def applied_to(self, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        return (*entries[: self.place], *self.added, *entries[self.place + self.removed :])


class EditHistory(NamedTuple):
    undo: tuple[Splice, ...] = ()  # the last is the next
    redo: tuple[Splice, ...] = ()
    fingerprint: str = ""  # of the lines that the splices fit

    def fits(self, record: Record) -> bool:
        """Not once a line has come in another way, such as an import or a text editor."""
        return self.fingerprint == fingerprint_of(record)

    def after(self, how: How, way_back: Splice, fingerprint: str) -> EditHistory:
        if how == "undo":
            return EditHistory(self.undo[:-1], (*self.redo, way_back), fingerprint)
        redo = self.redo[:-1] if how == "redo" else ()
        return EditHistory((*self.undo, way_back), redo, fingerprint)


def fingerprint_of(record: Record) -> str:
    """Claims at the end are left out, since they move no line."""
    entries = list(record.entries)
    while entries and isinstance(entries[-1].event, Claim):
        entries.pop()
    lines = (f"{write_event(record.setup, entry.event)} {entry.comment}" for entry in entries)
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
