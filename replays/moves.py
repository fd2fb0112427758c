"""Legal moves as data."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Move:
    """A legal move. `str(move)` is its canonical line."""

    text: str
    player: str = field(compare=False)

    def __str__(self) -> str:
        return self.text
