"""Where chance comes from."""

from __future__ import annotations

from typing import Protocol, TypeVar

V = TypeVar("V")


class Luck(Protocol):
    """A source of chance. `random.Random` is one; a hosted game's seed gives another."""

    def randrange(self, stop: int, /) -> int: ...


def pick(pool: list[V], count: int, luck: Luck) -> list[V]:
    """Take items out of a pool one by one. Hosted games rest on exactly this order of draws."""
    return [pool.pop(luck.randrange(len(pool))) for _ in range(min(count, len(pool)))]
