"""Tells each page when to poll again, so that a full hall leaves the server time for its moves."""

from __future__ import annotations

from time import monotonic

_POLLS_A_SECOND = 100  # of all pages together
_SHORTEST_SECONDS, _LONGEST_SECONDS = 3, 10


class PollPacing:
    """Belongs to the event loop. Each poll books the next free moment, so they come evenly."""

    def __init__(self) -> None:
        self._booked_until = float("-inf")

    def seconds_to_next(self) -> float:
        now = monotonic()
        free_in = self._booked_until + 1 / _POLLS_A_SECOND - now
        seconds = min(max(free_in, _SHORTEST_SECONDS), _LONGEST_SECONDS)
        self._booked_until = now + seconds
        return seconds
