"""What judging and applying a step give back: values, from which words are made elsewhere."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

Json = dict[str, Any]

# A viewer is a seat's index, or one of these.
PUBLIC = -1
EVERYTHING = -2


def sees(viewer: int, seen_by: int | None) -> bool:
    """Whether a viewer may see what is open to all (None), to one seat, or to `EVERYTHING`."""
    return seen_by is None or viewer in (seen_by, EVERYTHING)


class Fault(NamedTuple):
    """One broken rule.

    A fault `leaves` traces on the game. A later one that `follows` such a trace is its knock-on.
    """

    rule: str
    case: str  # which way the rule was broken; picks the sentence that explains it
    facts: Json
    rests_on: tuple[str, ...] = ()  # keys of the edition values that could excuse it
    leaves: tuple[Hashable, ...] = ()
    follows: tuple[Hashable, ...] = ()
    seen_by: int | None = None
    seat: int | None = None  # whom it concerns, where the line is no player's step


class Effect(NamedTuple):
    """One thing that a step did, with its arithmetic."""

    kind: str
    player: str | None
    facts: Json
    seen_by: int | None = None

    def as_json(self) -> Json:
        return {"kind": self.kind, "player": self.player, **self.facts}


# Where effects are collected; None when nobody is asking.
Effects = list[Effect] | None


class Rule(NamedTuple):
    """A rule as `tablelog rules` gives it."""

    text: str
    play_goes_on: str
    source: str
