"""Rules, and the faults that break them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import NamedTuple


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


class Rule(NamedTuple):
    """A rule as `tablelog rules` gives it."""

    text: str
    play_goes_on: str
    source: str
