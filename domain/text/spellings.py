"""The other spellings of the notation's words, from the tables that are kept as data."""

from __future__ import annotations

import pkgutil
import tomllib
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache

from tablelog.domain.text.normalising import fold, without_marks

SpellingTable = Mapping[str, Mapping[str, Sequence[str]]]  # by section and canonical word

_HEADER = "header"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def lookup_key(key: str) -> str:
    """A folded word as the tables are searched for it."""
    return key if key.isascii() else key.translate(_UMLAUTS)


class Spellings:
    """A spelling may stand for several words; which is meant follows from what may stand there."""

    def __init__(
        self, sections: Iterable[Mapping[str, Sequence[str]]], keywords: Container[str] = ()
    ) -> None:
        self.keywords = keywords  # those that begin a line
        self._others: dict[str, list[str]] = {}
        self._meanings: dict[str, list[str]] = {}
        for section in sections:
            for word, others in section.items():
                self._others.setdefault(word, []).extend(others)
                for other in others:
                    self._meanings.setdefault(lookup_key(fold(other)), []).append(word)
        self._longest = max(other.count(" ") for other in self._meanings) + 1

    def others(self, word: str) -> Sequence[str]:
        return self._others.get(word, ())

    def meaning(self, typed: str, valid: Container[str]) -> str | None:
        if typed in valid:
            return typed
        meanings = self._meanings.get(lookup_key(typed), ())
        return next((word for word in meanings if word in valid), None)

    def match(self, keys: Sequence[str], at: int, valid: Container[str]) -> tuple[str, int] | None:
        """The valid word that the longest run of keys from `at` spells, and that run's length."""
        for length in range(min(self._longest, len(keys) - at), 0, -1):
            if word := self.meaning(" ".join(keys[at : at + length]), valid):
                return word, length
        return None


@cache
def table(game: str | None = None) -> SpellingTable:
    """A game's own table, or the one that all share."""
    data = pkgutil.get_data(f"tablelog.domain.{game or 'text'}", "spellings.toml")
    return tomllib.loads((data or b"").decode())


@cache
def spellings_of(game: str | None = None) -> Spellings:
    """For the lines below the header."""
    tables = [table(), table(game)] if game else [table()]
    sections = []
    keywords: set[str] = set()
    for one in tables:
        sections += [section for name, section in one.items() if name != _HEADER]
        keywords.update(one["lines"])
    return Spellings(sections, keywords)


@cache
def _header_spellings() -> Spellings:
    return Spellings([table()[_HEADER]])


def header_key(typed: str) -> str | None:
    """The known key that this spells."""
    return _header_spellings().meaning(fold(without_marks(typed)), table()[_HEADER])
