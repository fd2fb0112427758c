"""The letter on each player's pieces, so that colour is never the only sign."""

from __future__ import annotations

from collections.abc import Collection
from string import ascii_uppercase
from unicodedata import normalize


def initials(names: Collection[str]) -> dict[str, str]:
    """Each name's first letter, or else a later or spare one. A digit would read as a space."""
    letters = {n: [c for c in normalize("NFD", n).upper() if c in ascii_uppercase] for n in names}
    chosen: dict[str, str] = {}
    for spare in (False, True):
        for name, own in letters.items():
            wanted = [*own, *ascii_uppercase] if spare else own[:1]
            if free := [letter for letter in wanted if letter not in chosen.values()]:
                chosen.setdefault(name, free[0])
    return {name: chosen[name] for name in names}
