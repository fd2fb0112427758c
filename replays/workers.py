"""Only tests/benchmarks/holes.py imports this. It should use `service.workers.Workers`."""

from collections.abc import Callable
from typing import TypeVar

R = TypeVar("R")


def spread(task: Callable[[int], R], count: int, cores: int | None) -> list[R]:
    return [task(number) for number in range(count)]
