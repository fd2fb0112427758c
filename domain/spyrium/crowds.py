"""How many workers can stand around a card, where holes have left that partly unknown."""

from __future__ import annotations

from tablelog.domain.spyrium.components.cards import WORKERS
from tablelog.domain.spyrium.components.grid import GAPS_OF_SLOT, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.state import Table


def _seen(table: Table, slot: int, seat: int) -> int:
    return sum(table.gaps[gap].count(seat) for gap in GAPS_OF_SLOT[slot])


def workers_around(table: Table, slot: int, seat: int) -> tuple[int, int]:
    """The least and the most of one player's."""
    seen, player = _seen(table, slot, seat), table.players[seat]
    if not any((gap, seat) in table.unsure for gap in GAPS_OF_SLOT[slot]):
        return seen, seen
    at_home = max(player.workers, 0) if player.knows(WORKERS) else 0
    most = seen + max(table.most_at_home(player) - at_home, 0)
    low, high = table.around.get((slot, seat), (seen, most))
    return max(seen, min(low, most)), max(seen, min(high, most))


def crowds(table: Table, slot: int, seat: int, gap: int) -> range:
    """Without the worker that the seat takes back from the gap."""
    least = most = table.crowd(slot, seat, gap)
    for owner in {owner for other, owner in table.unsure if other in GAPS_OF_SLOT[slot]}:
        acting_unseen = owner == seat and seat not in table.gaps[gap]
        counted = _seen(table, slot, owner) + acting_unseen
        low, high = workers_around(table, slot, owner)
        least, most = least + max(low - counted, 0), most + max(high - counted, 0)
    return range(least, most + 1)


def allow_for_one_step(table: Table, seat: int, *, may_place: bool) -> None:
    """Before the gaps are made unsure: one step moves one worker at most."""
    limits = {slot: workers_around(table, slot, seat) for slot in range(len(SLOTS))}
    widened = {(slot, seat): (low - 1, high + may_place) for slot, (low, high) in limits.items()}
    table.around = {**table.around, **widened}


def note_moved(table: Table, seat: int, gap: int, change: int) -> None:
    """A worker has entered the gap, or with -1 left it."""
    known = ((slot, table.around.get((slot, seat))) for slot in SLOTS_OF_GAP[gap])
    moved = {(slot, seat): (own[0] + change, own[1] + change) for slot, own in known if own}
    table.around = {**table.around, **moved}


def narrow(table: Table, slot: int, seat: int, least: int, most: int) -> None:
    """Where the two contradict each other, the later look is found at fault when it comes."""
    low, high = workers_around(table, slot, seat)
    if least <= high and low <= most:
        table.around = {**table.around, (slot, seat): (max(low, least), min(high, most))}


def forget_limits(table: Table, seat: int) -> None:
    table.around = {place: own for place, own in table.around.items() if place[1] != seat}
