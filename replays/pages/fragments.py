"""Stores many similar pieces of HTML with each distinct part once, still as readable text."""

from __future__ import annotations

import re

_BLOCK = re.compile("(?=<article)")


class Fragments:
    """An entry of `table` is a line of HTML, or the numbers of entries to join with newlines."""

    def __init__(self) -> None:
        self._numbers: dict[str | tuple[int, ...], int] = {}

    @property
    def table(self) -> list[str | tuple[int, ...]]:
        return list(self._numbers)

    def add(self, html: str) -> int:
        blocks = _BLOCK.split(html)
        return self._joined([self._block(block) for block in blocks if block.strip()])

    def _block(self, block: str) -> int:
        lines = filter(None, map(str.strip, block.split("\n")))
        return self._joined([self._number(line) for line in lines])

    def _joined(self, numbers: list[int]) -> int:
        return numbers[0] if len(numbers) == 1 else self._number(tuple(numbers))

    def _number(self, entry: str | tuple[int, ...]) -> int:
        return self._numbers.setdefault(entry, len(self._numbers))
