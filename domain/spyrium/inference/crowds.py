"""How many workers can stand around a card, where holes have left that partly unknown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tablelog.domain.spyrium.components.cards import WORKERS
from tablelog.domain.spyrium.components.grid import GAPS_OF_SLOT, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.inference.possible import most_at_home
from tablelog.domain.spyrium.state.table import Table


def _seen(table: Table, slot: int, seat: int) -> int:
    return sum(table.gaps[gap].count(seat) for gap in GAPS_OF_SLOT[slot])


def workers_around(table: Table, slot: int, seat: int) -> tuple[int, int]:
    """The least and the most of one player's."""
    seen, player = _seen(table, slot, seat), table.players[seat]
    if not any((gap, seat) in table.unknown.workers for gap in GAPS_OF_SLOT[slot]):
        return seen, seen
    at_home = max(player.workers, 0) if player.knows(WORKERS) else 0
    most = seen + max(most_at_home(table, player) - at_home, 0)
    low, high = table.unknown.worker_limits.get((slot, seat), (seen, most))
    return max(seen, min(low, most)), max(seen, min(high, most))


def possible_crowds(table: Table, slot: int, seat: int, gap: int) -> Sequence[int]:
    """In rising order, without the worker that the seat takes back from the gap."""
    least = most = table.crowd(slot, seat, gap)
    if not table.unknown.workers:
        return (least,)
    for owner in {owner for other, owner in table.unknown.workers if other in GAPS_OF_SLOT[slot]}:
        counted = _seen(table, slot, owner)
        if owner == seat and seat not in table.gaps[gap]:
            counted += 1  # the acting worker, which the table does not show
        low, high = workers_around(table, slot, owner)
        least, most = least + max(low - counted, 0), most + max(high - counted, 0)
    return range(least, most + 1)


def note_unsure(table: Table, seat: int, gaps: Iterable[int]) -> None:
    """The player may have more workers in these gaps than the table shows."""
    workers = table.unknown.workers | {(gap, seat) for gap in gaps}
    table.unknown = table.unknown._replace(workers=workers)


def allow_for_one_step(table: Table, seat: int, *, may_place: bool) -> None:
    """One step moves one worker at most. Call this before `note_unsure`."""
    for slot in range(len(SLOTS)):
        least, most = workers_around(table, slot, seat)
        _limit(table, slot, seat, least - 1, most + 1 if may_place else most)


def note_moved(table: Table, seat: int, gap: int, change: int) -> None:
    """A worker has entered the gap, or with -1 left it."""
    for slot in SLOTS_OF_GAP[gap]:
        if limits := table.unknown.worker_limits.get((slot, seat)):
            _limit(table, slot, seat, limits[0] + change, limits[1] + change)


def narrow(table: Table, slot: int, seat: int, least: int, most: int) -> None:
    """If these limits contradict the known ones, their line is found at fault when it comes."""
    low, high = workers_around(table, slot, seat)
    if least <= high and low <= most:
        _limit(table, slot, seat, max(low, least), min(high, most))


def forget_limits(table: Table, seat: int) -> None:
    others = {key: limits for key, limits in table.unknown.worker_limits.items() if key[1] != seat}
    table.unknown = table.unknown._replace(worker_limits=others)


def _limit(table: Table, slot: int, seat: int, least: int, most: int) -> None:
    limits = {**table.unknown.worker_limits, (slot, seat): (least, most)}
    table.unknown = table.unknown._replace(worker_limits=limits)
