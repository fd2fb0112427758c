"""The valid words that are nearest to a mistyped one."""

from __future__ import annotations

from collections.abc import Iterable

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold


def nearest(word: str, valid: Iterable[str], count: int = 1, cutoff: float = 0.0) -> list[str]:
    from rapidfuzz import fuzz, process

    by_key = {fold(candidate): candidate for candidate in valid}
    found = process.extract(
        fold(word)[:80], list(by_key), scorer=fuzz.ratio, limit=count, score_cutoff=cutoff * 100
    )
    return [by_key[key] for key, _, _ in found]


def unknown_word(problem: Message, word: str, valid: Iterable[str], count: int = 1) -> Message:
    """`problem` says that the word is none of the valid ones. This adds the nearest of them."""
    close = nearest(word, valid, count)
    return did_you_mean(problem, close) if close else problem


def did_you_mean(problem: Message, words: Iterable[str]) -> Message:
    close = [Message("'{word}'", word=word) for word in words]
    return Message("{problem}; did you mean {close:or}?", problem=problem, close=close)
