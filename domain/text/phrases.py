"""Turns values into words: lists, counts, sentences, and the nearest valid word."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tablelog.domain.messages import Message
from tablelog.domain.text.typed import fold


def nearest(word: str, valid: Iterable[str], count: int = 1, cutoff: float = 0.0) -> list[str]:
    from rapidfuzz import fuzz, process

    by_key = {fold(candidate): candidate for candidate in valid}
    found = process.extract(
        fold(word)[:80], list(by_key), scorer=fuzz.ratio, limit=count, score_cutoff=cutoff * 100
    )
    return [by_key[key] for key, _, _ in found]


def unknown_word(problem: Message, word: str, valid: Iterable[str], count: int = 1) -> Message:
    """`problem` says that the word is none of the valid ones. This adds the nearest of them."""
    close = [f"'{candidate}'" for candidate in nearest(word, valid, count)]
    if not close:
        return problem
    return Message("{problem}; did you mean {close:or}?", problem=problem, close=close)


def unknown(what: str, word: str, valid: Iterable[str], count: int = 1) -> str:
    """The message for a word that is none of the valid ones."""
    close = [f"'{candidate}'" for candidate in nearest(word, valid, count)]
    hint = f"; did you mean {listed(close, 'or')}?" if close else ""
    return f"unknown {what} '{word[:80]}'{hint}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def ordinal(place: int) -> str:
    ending = "th" if 10 < place < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


class _Phrases(string.Formatter):
    def __init__(self, label: Callable[[str], str]) -> None:
        self._label = label

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "card":
            return self._label(value)
        if format_spec == "cards":
            return listed(map(self._label, value))
        if format_spec in ("and", "or"):
            return listed(value, format_spec)
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        return format(value, format_spec)


def phrase(template: str, facts: Mapping[str, object], label: Callable[[str], str] = str) -> str:
    """Fill a sentence: `{x:and}` and `{x:or}` join a list, `{n:#card}` counts a noun, and
    `{x:card}` and `{x:cards}` go through `label`."""
    return _Phrases(label).vformat(template, (), facts)
