"""The letter on each player's pieces, so that colour is never the only sign."""

from __future__ import annotations

from collections.abc import Collection
from string import ascii_uppercase
from unicodedata import normalize


def initials(names: Collection[str]) -> dict[str, str]:
    """Each name's first letter, or else a later or spare one. A digit would read as a space."""
    chosen: dict[str, str] = {}

    def choose(name: str, candidates: str) -> None:
        free = [letter for letter in candidates if letter not in chosen.values()]
        if free and name not in chosen:
            chosen[name] = free[0]

    for name in names:
        choose(name, _letters_of(name)[:1])
    for name in names:
        choose(name, _letters_of(name) + ascii_uppercase)
    return {name: chosen[name] for name in names}


def _letters_of(name: str) -> str:
    return "".join(char for char in normalize("NFD", name).upper() if char in ascii_uppercase)
