"""Games have few different steps, so most lines are looked up instead of parsed."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.events.lines import Event, PlayerStep, Round, TableStep
from tablelog.domain.notation.strict.line import read_step
from tablelog.domain.rules.setup import Setup

_LONGEST = 90  # characters; a longer line, such as a market, hardly comes twice


class LineCache:
    """Holds only what means the same in every record of one edition."""

    def __init__(self) -> None:
        self.steps: dict[int, dict[str, Event]] = defaultdict(dict)  # by seat and what follows `:`
        self.table_lines: dict[str, Event] = {}  # rounds, and steps of the table itself
        self._steps_of_any_seat: dict[str, PlayerStep] = {}
        self._size = 0

    def add_step(self, setup: Setup, seat: int, action: str) -> PlayerStep:
        """`action` is what follows `NAME:`, and holds no comment."""
        same = self._steps_of_any_seat.get(action)
        if same:
            step = replace(same, seat=seat)
        else:
            step = read_step(setup.rules, setup.edition, seat, action)
        if self._make_room(action):
            self.steps[seat][action] = self._steps_of_any_seat[action] = step
        return step

    def add_table_line(self, text: str, event: Event) -> None:
        """`text` is a whole line without label or comment. Lines that name players are left out."""
        if isinstance(event, (Round, TableStep)) and self._make_room(text):
            self.table_lines[text] = event

    def _make_room(self, text: str) -> bool:
        """False for a text that is not worth keeping."""
        if len(text) > _LONGEST:
            return False
        self._size += 1
        if self._size > limits.REMEMBERED_STEPS:
            # Emptied in place, since a reader holds on to them.
            for steps in list(self.steps.values()):
                steps.clear()
            self.table_lines.clear()
            self._steps_of_any_seat.clear()
            self._size = 0
        return True


@lru_cache(maxsize=4)
def line_cache_of(edition: AnyEdition) -> LineCache:
    return LineCache()
