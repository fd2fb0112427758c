"""What one client may ask of one process. Real use stays far below all of it."""

from __future__ import annotations

from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache

HEADER_BYTES = 65_536
BODY_BYTES = 65_536
BODY_SECONDS = 10
TEXT_CHARACTERS = 4_000  # of a step, a claim or a reason
UPLOAD_SECONDS = 120
LINES = 1_000  # that one request adds or tries
# Of one what-if, by its policy. A run by `search` costs thousands of times one by `greedy`.
USUAL_RUNS = {"search": 20, "planner": 1_000, "greedy": 1_000, "random": 1_000}
MOST_RUNS = {"search": 100, "planner": 5_000, "greedy": 20_000, "random": 20_000}
KEY_CHARACTERS = 200
STREAMS = 4_000
STREAMS_OF_A_TOKEN = 10  # on one game; a further one takes the place of the oldest
REQUESTS_A_SECOND = 100
BURST_SECONDS = 5
PAGE_COST = 20  # a replay or a report counts as so many requests

_CLIENTS = 50_000


class Room(NamedTuple):
    """For jobs. Each has a worker process, and the system shares the cores among them."""

    long: int  # at once: bots, replays and reports
    short: int  # at once: the workbench's other answers
    waiting: int  # of each kind


# Apart, so that a hall that reviews its games keeps no official waiting.
OFFICIALS_JOBS = Room(long=12, short=4, waiting=100)
PLAYERS_JOBS = Room(long=4, short=2, waiting=800)


class Allowances:
    """A bucket of requests for each client, which refills at a steady rate."""

    def __init__(self, rate: int) -> None:
        self._rate, self._burst = rate, max(rate * BURST_SECONDS, PAGE_COST)
        self._buckets: LRUCache[object, tuple[float, float]] = LRUCache(_CLIENTS)

    def __contains__(self, client: object) -> bool:
        return client in self._buckets

    def take(self, client: object, cost: int) -> bool:
        now = monotonic()
        left, then = self._buckets.get(client, (self._burst, now))
        left = min(left + (now - then) * self._rate, self._burst)
        allowed = left >= cost
        if allowed:
            left -= cost
        self._buckets[client] = left, now
        return allowed
