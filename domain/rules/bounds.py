"""What a number can be when the record does not give it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablelog.domain.messages import Message, listed
from tablelog.domain.messages import number as figure

_MOST_LISTED = 4  # more numbers than this are given as bounds


def with_unit(amount: int, unit: str) -> Message:
    """The only unit is "£", which each language puts in its own place."""
    if not unit:
        return figure(amount)
    if amount < 0:
        return Message("-£{amount}", amount=-amount)
    return Message("£{amount}", amount=amount)


class Bounds(NamedTuple):
    """None is no limit."""

    least: int | None = None
    most: int | None = None
    only: frozenset[int] | None = None  # where not every number between the two can be

    @classmethod
    def of(cls, numbers: Collection[int]) -> Bounds:
        return cls(min(numbers), max(numbers), frozenset(numbers))

    @classmethod
    def either(cls, several: Sequence[Bounds]) -> Bounds:
        """What any of them allows; and the numbers between, unless each lists its own."""
        if all(each.only for each in several):
            return cls.of({number for each in several for number in each.only or ()})
        lows = [each.least for each in several if each.least is not None]
        highs = [each.most for each in several if each.most is not None]
        return cls(
            min(lows) if len(lows) == len(several) else None,
            max(highs) if len(highs) == len(several) else None,
        )

    @property
    def exact(self) -> int | None:
        return self.least if self.least == self.most else None

    def allows(self, number: int) -> bool:
        if self.only is not None:
            return number in self.only
        too_low = self.least is not None and number < self.least
        too_high = self.most is not None and number > self.most
        return not (too_low or too_high)

    def nearest(self, number: int) -> list[int]:
        """The bound that a number breaks or, if it falls between two that can be, those two."""
        if self.least is not None and number < self.least:
            return [self.least]
        if self.most is not None and number > self.most:
            return [self.most]
        possible = self.only or {number}
        return [max(n for n in possible if n <= number), min(n for n in possible if n >= number)]

    def in_words(self, against: int, unit: str = "") -> Message:
        """Why a number that is not allowed cannot be: "at least £9"."""
        nearest = self.nearest(against)
        amounts = [with_unit(amount, unit) for amount in nearest]
        if self.exact is not None:
            return amounts[0]
        if len(nearest) == 1:
            if against < nearest[0]:
                return Message("at least {amount}", amount=amounts[0])
            return Message("at most {amount}", amount=amounts[0])
        if self.only and len(self.only) <= _MOST_LISTED:
            return listed((with_unit(amount, unit) for amount in sorted(self.only)), "or")
        below, above = amounts
        return Message("either {below} or less, or {above} or more", below=below, above=above)


class Anchor(NamedTuple):
    """A player's total after a round, from which later ones are bounded."""

    round: int
    total: int
    shift: int = 0  # how far a ruling has moved it from the total that the table took

    def moved_by(self, points: int) -> Anchor:
        return Anchor(self.round, self.total + points, self.shift + points)


class PossibleTotal(NamedTuple):
    bounds: Bounds
    parts: Message = Message("")  # how they come about, in words
    rests_on: tuple[str, ...] = ()  # keys of edition values
    turns_on: Message = Message(
        ""
    )  # the fact that would settle it, if the record gives most of the others
