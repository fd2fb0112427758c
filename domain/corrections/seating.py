"""Who is who in two versions of a game, and a line of one with the seats of the other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tablelog.domain.events.lines import Claim, Event, Note, Places, Round, Score
from tablelog.domain.events.rulings import Correct, Rewriting, Ruling, SeatRuling
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.totals import Totals

Person = Callable[[str], str]  # who is meant by a name


class Seating(NamedTuple):
    names: Sequence[str]
    new_names: Sequence[str]
    seats: dict[int, int]  # the new seat of each player who is still there

    @classmethod
    def between(
        cls, names: Sequence[str], new_names: Sequence[str], person: Person, *, same_lines: bool
    ) -> Seating:
        """By name, then by person. A name that is left is the one that took its place."""
        seats: dict[int, int] = {}
        for key in (fold, lambda name: fold(person(name))):
            free = {key(name): n for n, name in enumerate(new_names) if n not in seats.values()}
            for seat, name in enumerate(names):
                if seat not in seats and key(name) in free:
                    seats[seat] = free.pop(key(name))
        gone = [seat for seat in range(len(names)) if seat not in seats]
        come = [seat for seat in range(len(new_names)) if seat not in seats.values()]
        # Of several, only the seats can tell, and only if something shows that it is one table.
        in_place = all(seat == new for seat, new in seats.items()) and (seats or same_lines)
        if len(gone) == len(come) and (len(gone) == 1 or in_place):
            seats |= zip(gone, come, strict=True)
        return cls(names, new_names, seats)

    @property
    def is_complete(self) -> bool:
        return len(self.seats) == len(self.names) == len(self.new_names)

    @property
    def is_unchanged(self) -> bool:
        """But for the spelling of names."""
        return self.is_complete and all(seat == new for seat, new in self.seats.items())

    def reversed(self) -> Seating:
        return Seating(self.new_names, self.names, {new: seat for seat, new in self.seats.items()})

    def in_the_old_order(self) -> Seating:
        """The new names on the old seats. It must be complete."""
        seats = range(len(self.names))
        return Seating(
            self.names, [self.new_names[self.seats[n]] for n in seats], {n: n for n in seats}
        )

    def name(self, name: str) -> str:
        """What someone is now called. An official keeps their name."""
        for seat, new in self.seats.items():
            if fold(self.names[seat]) == fold(name):
                return self.new_names[new]
        return name

    def moved(self, event: Event) -> Event | None:
        """None if its player is gone, or if it is play and the seats have changed."""
        if self.is_unchanged:
            return event
        match event:
            case Score() | Correct():
                totals = self._numbers(event.totals)
                return None if totals is None else replace(event, totals=totals)
            case Places():
                places = self._numbers(event.places)
                return None if places is None else Places(places)
            case SeatRuling():
                seat = self.seats.get(event.seat)
                return None if seat is None else replace(event, seat=seat)
            case Rewriting():
                line = self.moved(event.line) if self.is_complete else None
                return None if line is None else replace(event, line=line)
        return event if isinstance(event, Claim | Ruling | Note | Round) else None

    def _numbers(self, numbers: Totals) -> Totals | None:
        if any(seat not in self.seats for seat, _ in numbers):
            return None
        return tuple(sorted((self.seats[seat], number) for seat, number in numbers))
