"""Holds a `place` line against the totals, and works out the order that it gives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from tablelog.domain.events.lines import Places
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.referee.official_result import Totals, places_by
from tablelog.domain.rules.faults import Fault

RULE = "record/place"
PlacesByName = dict[str, int]


def place_line(line_of_play: LineOfPlay | None) -> Moment | None:
    """The one that holds. A line of play that is not numbered has none."""
    moments = reversed(line_of_play.moments) if line_of_play else ()
    return next((m for m in moments if isinstance(m.event, Places) and m.live), None)


def places_named(players: Sequence[str], line: Moment | None) -> PlacesByName | None:
    if line is None or not isinstance(line.event, Places):
        return None
    return {players[seat]: place for seat, place in line.event.places}


def renumbered(order: Mapping[str, int] | Mapping[str, tuple[int, int]]) -> PlacesByName:
    """As 1, 2, 2, 4. The lowest value comes first."""
    values = sorted(order.values())
    return {name: 1 + values.index(value) for name, value in order.items()}


def order_of(
    declared: PlacesByName, totals: Totals, official: PlacesByName
) -> PlacesByName | Fault:
    """Everybody's place by the line, or how it contradicts the totals.

    `totals` are before penalties, and `official` has the places after them, with ties shared.
    Whoever wrote the line may have gone by either.
    """
    earned = places_by(totals)
    if not earned:
        return _without_all_totals(declared, totals)
    order = _completed(declared, earned, totals)
    if isinstance(order, Fault) and official != earned:
        penalised = _completed(declared, official, totals)
        if not isinstance(penalised, Fault) and not _parts(penalised, official, earned):
            return penalised
    return order


def _parts(order: PlacesByName, official: PlacesByName, earned: PlacesByName) -> bool:
    """Whether it parts two players whom only a penalty has made level."""
    return any(
        official[one] == official[other]
        and earned[one] != earned[other]
        and order[one] != order[other]
        for one, other in combinations(order, 2)
    )


def _without_all_totals(declared: PlacesByName, totals: Totals) -> PlacesByName | Fault:
    if unnamed := [name for name in totals if name not in declared]:
        return Fault(RULE, "place-lacking", {"unnamed": unnamed})
    known = places_by({name: total for name, total in totals.items() if total is not None})
    return _wrong_pair(declared, known, totals) or renumbered({n: declared[n] for n in totals})


def _completed(
    declared: PlacesByName, shared: PlacesByName, totals: Totals
) -> PlacesByName | Fault:
    """`shared` has the places that the totals give."""
    if fault := _wrong_pair(declared, shared, totals):
        return fault
    order: PlacesByName = {}
    for nth, start in enumerate(sorted(set(shared.values())), 1):
        level = [name for name, place in shared.items() if place == start]
        for name in level:
            # Counted as 1, 2, 2, 3, the best place of these players is `nth`.
            if name in declared and not nth <= declared[name] < start + len(level):
                facts = {"one": name, "place": declared[name], "total": totals[name], "due": start}
                return Fault(RULE, "place-number", facts)
        within = _order_of_a_tie(declared, level, start)
        if isinstance(within, Fault):
            return within
        order |= within
    return order


def _wrong_pair(declared: PlacesByName, shared: PlacesByName, totals: Totals) -> Fault | None:
    named = sorted((name for name in declared if name in shared), key=shared.__getitem__)
    for one, other in combinations(named, 2):
        if shared[one] < shared[other] and declared[one] >= declared[other]:
            case = "place-shared" if declared[one] == declared[other] else "place-order"
            facts = {"one": one, "other": other, "more": totals[one], "less": totals[other]}
            return Fault(RULE, case, facts)
    return None


def _order_of_a_tie(declared: PlacesByName, level: list[str], start: int) -> PlacesByName | Fault:
    """Those whom the line does not name share the places that it leaves free."""
    unnamed = [name for name in level if name not in declared]
    named = sorted((name for name in level if name in declared), key=declared.__getitem__)
    order: PlacesByName = {}
    for place, group in groupby(named, key=declared.__getitem__):
        free = start + len(order)
        if unnamed and place > free:
            if place < free + len(unnamed):
                return Fault(RULE, "place-unclear", {"unnamed": unnamed, "free": free})
            order |= dict.fromkeys(unnamed, free)
            unnamed = []
        order |= dict.fromkeys(group, start + len(order))
    return order | dict.fromkeys(unnamed, start + len(order))


def with_ties_broken(official: PlacesByName, totals: Totals, order: PlacesByName) -> PlacesByName:
    """Only between players who were level before the penalties too."""

    def ahead_of(name: str) -> int:
        level = (n for n in official if official[n] == official[name] and totals[n] == totals[name])
        return len([other for other in level if order[other] < order[name]])

    return renumbered({name: (place, ahead_of(name)) for name, place in official.items()})
