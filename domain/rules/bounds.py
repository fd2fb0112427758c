"""What a number can be when the record does not give it."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from tablelog.domain.text.phrases import listed

_FEW = 4


class Bounds(NamedTuple):
    """None is no limit."""

    least: int | None = None
    most: int | None = None
    only: frozenset[int] | None = None  # where not every number between the two can be

    @classmethod
    def of(cls, numbers: Collection[int]) -> Bounds:
        return cls(min(numbers), max(numbers), frozenset(numbers))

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

    def in_words(self, against: int, unit: str = "") -> str:
        """Why a number that is not allowed cannot be: "at least £9"."""
        first, *second = self.nearest(against)
        if self.exact is not None:
            return f"{unit}{first}"
        if second and self.only and len(self.only) <= _FEW:
            return listed((f"{unit}{number}" for number in sorted(self.only)), "or")
        if second:
            return f"either {unit}{first} or less, or {unit}{second[0]} or more"
        return f"at least {unit}{first}" if against < first else f"at most {unit}{first}"


class Anchor(NamedTuple):
    """A player's total after a round, from which later ones are bounded."""

    round: int
    total: int
    shift: int = 0  # how far a ruling has moved it from the total that the table took


class PossibleTotal(NamedTuple):
    bounds: Bounds
    parts: str = ""  # how they come about, in words
    rests_on: tuple[str, ...] = ()  # keys of edition values
    turns_on: str = ""  # the fact that would settle it, if the record gives most of the others
