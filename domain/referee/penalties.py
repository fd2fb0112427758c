"""Where a penalty takes effect: `adjust` gives or takes points, and `forfeit` places last."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Event
from tablelog.domain.events.rulings import Adjust, Forfeit, Ruling
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.declared_places import (
    PlacesByName,
    order_of,
    renumbered,
    with_ties_broken,
)
from tablelog.domain.referee.official_result import Ranking, Totals, places_by
from tablelog.domain.referee.ruling_effect_on_totals import Account
from tablelog.domain.rules.faults import Fault


def penalties_among(in_force: Sequence[Moment], accounts: Sequence[Account] = ()) -> list[Ruling]:
    """The penalties still to apply. An `adjust` that an account has dealt with is left out."""
    if not in_force:
        return []
    dealt_with: set[int] = set()
    for account in accounts:
        dealt_with.update(correction.by.ruling for correction in account.corrections)
        dealt_with.update(account.unclear)
    events = [moment.event for moment in in_force if moment.ruling not in dealt_with]
    return [event for event in events if isinstance(event, Adjust | Forfeit)]


def penalties_in(events: Iterable[Event]) -> list[Adjust | Forfeit]:
    """For other play than the game's, which adds up its own points: none that mends a sum."""
    return [
        event for event in events if isinstance(event, Adjust | Forfeit) and not _mends_a_sum(event)
    ]


def _mends_a_sum(ruling: Adjust | Forfeit) -> bool:
    if not isinstance(ruling, Adjust) or ruling.for_ref is None:
        return False
    return ruling.for_ref.kind in ("score", "earned")


def ranking_of(
    percent: int, totals: Totals, rulings: Sequence[Ruling], *, finished: bool = True
) -> Ranking:
    """The totals and places after the penalties among these rulings."""
    names, scores = list(totals), dict(totals)
    forfeited = set()
    for ruling in rulings:
        if isinstance(ruling, Forfeit):
            forfeited.add(names[ruling.seat])
        elif isinstance(ruling, Adjust) and (total := scores[names[ruling.seat]]) is not None:
            scores[names[ruling.seat]] = total + ruling.points
    return Ranking(percent, scores, places_by(scores, forfeited) if finished else {})


class Placed(NamedTuple):
    """A ranking, and what a `place` line has done to it."""

    ranking: Ranking
    totals: Totals  # before penalties
    fault: Fault | None = None  # why the line has no effect
    breaks_a_tie: bool = False


def placed(
    percent: int, totals: Totals, rulings: Sequence[Ruling], declared: PlacesByName | None
) -> Placed:
    """`ranking_of` a finished game, with the places that it declares."""
    ranking = ranking_of(percent, totals, rulings)
    if declared is None:
        return Placed(ranking, totals)
    order = order_of(declared, totals, ranking.places)
    if isinstance(order, Fault):
        return Placed(ranking, totals, order)
    names = list(totals)
    forfeited = {names[ruling.seat] for ruling in rulings if isinstance(ruling, Forfeit)}
    order |= dict.fromkeys(forfeited, len(names) + 1)
    if not ranking.places:
        return Placed(ranking._replace(places=renumbered(order)), totals)
    places = with_ties_broken(ranking.places, totals, order)
    return Placed(ranking._replace(places=places), totals, breaks_a_tie=places != ranking.places)
