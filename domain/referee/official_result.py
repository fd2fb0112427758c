"""Totals, and the places that follow from them."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple, TypedDict

Totals = dict[str, int | None]


class RankingSummary(TypedDict):
    weight: float
    scores: Totals
    places: dict[str, int]


class Ranking(NamedTuple):
    """One way in which a game counts. Only a weighted ruling gives more than one."""

    percent: int
    scores: Totals
    places: dict[str, int]

    def as_json(self) -> RankingSummary:
        weight = self.percent / 100
        return RankingSummary(weight=weight, scores=dict(self.scores), places=dict(self.places))


def places_by(scores: Totals, forfeited: Collection[str] = ()) -> dict[str, int]:
    """Equal totals share a place. Empty if a total that matters is unknown."""
    ranked = {name: total for name, total in scores.items() if name not in forfeited}
    known = [total for total in ranked.values() if total is not None]
    if len(known) < len(ranked):
        return {}
    places = {}
    for name, total in scores.items():
        if total is None or name in forfeited:
            places[name] = 1 + len(known)
        else:
            places[name] = 1 + len([other for other in known if other > total])
    return places
