"""Rules, and the faults that break them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.rules.bounds import Bounds


class WrongSum(NamedTuple):
    """Money that changed hands, and what it should have been."""

    stated: int
    due: Bounds
    received: bool  # the player got it, and did not pay it

    def owed(self, due: int) -> int:
        """What the player still has to pay; negative for what they get back."""
        return self.stated - due if self.received else due - self.stated


class Fault(NamedTuple):
    """One broken rule.

    A fault `leaves` traces on the game. A later one that `follows` such a trace is its knock-on.
    """

    rule: str
    case: str  # which way the rule was broken; picks the sentence that explains it
    facts: Mapping[str, object]
    rests_on: tuple[str, ...] = ()  # keys of the edition values that could excuse it
    leaves: tuple[Hashable, ...] = ()
    follows: tuple[Hashable, ...] = ()
    seen_by: int | None = None
    seat: int | None = None  # whom it concerns, where the line is no player's step
    clerical: bool = False  # the sheet lacks a line that is no player's, so it convicts nobody
    firm: bool = False  # it is not put down to a missing step
    certain: bool = False  # no other values of those that it rests on would excuse it
    wrong_sum: WrongSum | None = None
    corrects_estimate: bool = False  # so it is a fault only where the record names its edition


class Rule(NamedTuple):
    """A rule as `tablelog rules` gives it."""

    text: Message
    play_goes_on: Message
    source: Message
