"""Whether some numbers can be the places at one table, whatever its totals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tablelog.domain.messages import Message


def impossible_places(players: Sequence[str], places: Mapping[int, int]) -> Message | None:
    """Why they cannot. `places` is by seat. Both 1, 2, 2, 4 and 1, 2, 2, 3 can."""
    unnamed = len(players) - len(places)
    for seat, place in places.items():
        if not 1 <= place <= len(players):
            return Message(
                "{player} cannot have place {place}: the places at this table are 1 to {last}.",
                player=players[seat],
                place=place,
                last=len(players),
            )
    for seat, place in sorted(places.items(), key=lambda pair: pair[1]):
        ahead = len([other for other in places.values() if other < place])
        if place > 1 + ahead + unnamed:
            return Message(
                "{player} is placed {place:ordinal}, but nobody is placed {free:ordinal}.",
                player=players[seat],
                place=place,
                free=1 + ahead + unnamed,
            )
    return None
