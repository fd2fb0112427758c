"""Which of the dealt and given cards a seat has seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tablelog.domain.divinare.actions import Dealt, Give, Play, face_down
from tablelog.domain.divinare.components.figures import Figures, Seating
from tablelog.domain.events.lines import Event, Result, Round, Skip, UnknownStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.viewers import sees


def as_seen(conditions: Conditions[Figures], events: Sequence[Event], viewer: int) -> list[Event]:
    seen, seats = list(events), len(conditions.players)
    exchanges = _Exchanges(conditions.figures.seatings[seats], seats)
    for index, event in enumerate(events):
        if isinstance(event, Dealt | Give) and not sees(viewer, event.seat):
            seen[index] = replace(event, cards=face_down(sum(event.cards)))
        for giver, given in exchanges.arrivals(index, event):
            if (giver - 1) % seats == viewer:
                seen[given] = events[given]
    return seen


class _Exchanges:
    """Follows the gives. Cards count as arrived only if they have however the holes are filled."""

    def __init__(self, seating: Seating, seats: int) -> None:
        self.seating, self.seats = seating, seats
        self.least = self.most = 0  # the round's plays so far
        self.waiting: list[tuple[int, int]] = []  # giver and index of the gives on their way
        self.done: set[int] = set()  # who has surely given in the exchange that is open
        self.skipped_at = -1

    def arrivals(self, index: int, event: Event) -> list[tuple[int, int]]:
        if isinstance(event, Round | Result):
            # A round that ends in a skip was played to its end.
            arrived = [(giver, at) for giver, at in self._deliver() if at < self.skipped_at]
            self.least = self.most = 0
            return arrived
        if isinstance(event, Skip):
            self.most, self.done, self.skipped_at = self.seating.plays, set(), index
        elif isinstance(event, Play):
            self.least, self.most = self.least + 1, self.most + 1
            if self.least == self.seating.plays:
                self.least = self.most = 0
            return self._deliver()
        elif isinstance(event, UnknownStep):
            self.most += 1
            if event.seat in self.done:
                return self._deliver()  # it can only have been a play
            if self.done:
                self.done.add(event.seat)
        elif isinstance(event, Give) and self._may_give(event.seat):
            self.waiting.append((event.seat, index))
            self.done.add(event.seat)
        return self._deliver() if len(self.done) == self.seats else []

    def _may_give(self, seat: int) -> bool:
        """A give that breaks this is ignored, so its cards reach nobody."""
        due = any(self.least <= played <= self.most for played in self.seating.exchanges)
        return due and seat not in self.done

    def _deliver(self) -> list[tuple[int, int]]:
        arrived, self.waiting, self.done = self.waiting, [], set()
        return arrived
