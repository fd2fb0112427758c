"""What the lines around a step tell of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Event

# More lines than any real round has. Keeps the audit of a very long round linear.
LINES_AHEAD = 200


class Hindsight(NamedTuple):
    # Below a hole the record is someone's notes, so what a line leaves unsaid is unknown.
    after_a_hole: bool
    lines: Sequence[Event]  # shared by all steps of a line of play
    start: int
    stop: int

    @property
    def below(self) -> Sequence[Event]:
        """Down to the last line that says what was seen."""
        return self.lines[self.start : self.stop]
