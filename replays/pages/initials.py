"""The letter on each player's pieces, so that colour is never the only sign."""

from __future__ import annotations

from collections.abc import Collection


def initials(names: Collection[str]) -> dict[str, str]:
    """A mark of one character for each player: the first letter, or else the seat's number."""
    letters = [name[0].upper() for name in names]
    usable = all(len(letter) == 1 and letter.isascii() and letter.isalpha() for letter in letters)
    if not usable or len(set(letters)) < len(names):
        letters = [str(seat) for seat in range(1, len(names) + 1)]
    return dict(zip(names, letters, strict=True))
