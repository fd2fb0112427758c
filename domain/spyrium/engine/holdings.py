"""A player's buildings, or their patents."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.arrays import zeros

NOT_HELD: Final = -1


@final
class Holdings:
    """Each different card stands once, at an index below `count`, in the order of their numbers."""

    def __init__(self, room: i64) -> None:
        self.count: i64 = 0
        self.total: i64 = 0  # with every copy
        self.cards = zeros(room)
        self.copies = zeros(room)
        self.used = zeros(room)  # how many of the copies, in this round

    def copy_from(self, other: Holdings) -> None:
        self.count = other.count
        self.total = other.total
        for index in range(other.count):
            self._take_entry(index, other, index)

    def index_of(self, card: i64) -> i64:
        for index in range(self.count):
            if self.cards[index] == card:
                return index
        return NOT_HELD

    def unused(self, index: i64) -> i64:
        return self.copies[index] - self.used[index]

    def add(self, card: i64) -> None:
        self.total += 1
        index = self.index_of(card)
        if index != NOT_HELD:
            self.copies[index] += 1
            return
        index = self.count
        while index > 0 and self.cards[index - 1] > card:
            self._take_entry(index, self, index - 1)
            index -= 1
        self.cards[index] = card
        self.copies[index] = 1
        self.used[index] = 0
        self.count += 1

    def remove(self, card: i64, unused: bool) -> None:
        """A used copy if there is one, unless an `unused` one is asked for."""
        self.total -= 1
        index = self.index_of(card)
        self.copies[index] -= 1
        if self.used[index] > 0 and not unused:
            self.used[index] -= 1
        if self.copies[index] == 0:
            self.count -= 1
            for later in range(index, self.count):
                self._take_entry(later, self, later + 1)

    def mark_used(self, card: i64) -> None:
        self.used[self.index_of(card)] += 1

    def ready(self) -> None:
        for index in range(self.count):
            self.used[index] = 0

    def _take_entry(self, index: i64, source: Holdings, source_index: i64) -> None:
        self.cards[index] = source.cards[source_index]
        self.copies[index] = source.copies[source_index]
        self.used[index] = source.used[source_index]
