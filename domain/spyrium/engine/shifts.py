"""A shift is one way to use some buildings in a round, packed into one integer.

In rising order, shifts take more workers, then leave less spyrium, then make fewer points.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import Amounts, Card, Trade
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.trades import points_per_worker, workers_due

# Each field's lowest bit. Spyrium and points are held as their distance below `_MIDDLE`.
_SPYRIUM: Final[i64] = 24
_WORKERS: Final[i64] = 48
_FIELD: Final[i64] = (1 << 24) - 1
_MIDDLE: Final[i64] = 1 << 23
IDLE: Final[i64] = 1 << 47 | 1 << 23  # no building is used

_MOST_SHIFTS: Final[i64] = 60
_MOST_OF_A_USE: Final[i64] = 9999
_WORKER_OR_RESIDENCE: Final[i64] = 3  # points, where an edition's building gives one


def workers_of(shift: i64) -> i64:
    return shift >> _WORKERS


def first_with(workers: i64) -> i64:
    """Every shift that takes fewer workers is below this number."""
    return workers << _WORKERS


def spyrium_of(shift: i64) -> i64:
    """Mined, less burnt."""
    return _MIDDLE - (shift >> _SPYRIUM & _FIELD)


def points_of(shift: i64) -> i64:
    return _MIDDLE - (shift & _FIELD)


def shift_of(owner: Player, building: Card, option: Trade) -> i64:
    """What is neither spyrium nor a worker's labour is counted as points, roughly."""
    workers = workers_due(owner, building, option)
    spyrium = owner.amount_of(option.gain.spyrium, 0) - owner.amount_of(option.pay.spyrium, 0)
    points = _in_points(owner, option.gain) - _in_points(owner, option.pay)
    points += _WORKER_OR_RESIDENCE * (
        owner.amount_of(option.gain.workers, 0) + option.gain.residence
    )
    points = min(points + workers * points_per_worker(owner, building), _MOST_OF_A_USE)
    return workers << _WORKERS | (_MIDDLE - spyrium) << _SPYRIUM | (_MIDDLE - points)


def with_uses(shifts: vec[i64], uses: vec[i64], most_workers: i64) -> vec[i64]:
    """Each shift with one of the uses or with none, less those that another beats in all ways."""
    found = shifts
    for use in uses:
        found = _merged(found, shifts, use - IDLE, most_workers)
    return found


def _merged(some: vec[i64], others: vec[i64], added: i64, most_workers: i64) -> vec[i64]:
    """In order, with `added` on each of the others."""
    kept = vec[i64]()
    one: i64 = 0
    other: i64 = 0
    while (one < len(some) or other < len(others)) and len(kept) < _MOST_SHIFTS:
        if other == len(others) or (one < len(some) and some[one] < others[other] + added):
            shift = some[one]
            one += 1
        else:
            shift = others[other] + added
            other += 1
        if workers_of(shift) <= most_workers and not _is_beaten(shift, kept):
            kept = append(kept, shift)
    return kept


def _is_beaten(shift: i64, with_no_more_workers: vec[i64]) -> bool:
    spyrium, points = spyrium_of(shift), points_of(shift)
    for other in with_no_more_workers:
        if spyrium_of(other) >= spyrium and points_of(other) >= points:
            return True
    return False


def _in_points(owner: Player, amounts: Amounts) -> i64:
    return owner.amount_of(amounts.points, 0) + owner.amount_of(amounts.money, 0) // 2
