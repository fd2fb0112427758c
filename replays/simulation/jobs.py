"""What a caller may pass in to run a simulation's jobs elsewhere, and to follow its progress."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

J = TypeVar("J")
R = TypeVar("R")


class MapJobs(Protocol):
    def __call__(self, function: Callable[[J], R], jobs: Sequence[J], /) -> Iterable[R]:
        """Like the built-in `map`, which is the default. It may use other processes."""


class Progress(Protocol):
    def __call__(self, results: Iterable[R], total: int, /) -> Iterable[R]:
        """Hands the results on as they come."""
