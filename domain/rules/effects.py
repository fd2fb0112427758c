"""What a step did, as values from which words are made elsewhere."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.data import Json


class Effect(NamedTuple):
    """One thing that a step did, with its arithmetic."""

    kind: str
    player: str | None
    facts: Json
    seen_by: int | None = None

    def as_json(self) -> Json:
        return {"kind": self.kind, "player": self.player, **self.facts}


# The kinds that tell how a sum comes about: one paid, one received, and one that is not known.
SUMS = ("payment", "takings", "sum-unknown")

# Where effects are collected; None when nobody is asking.
Effects = list[Effect] | None
