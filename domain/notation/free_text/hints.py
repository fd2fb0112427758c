"""Says what an unknown word may have been meant for, if the line would then read."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.text.phrases import listed, nearest
from tablelog.domain.text.spellings import Spellings
from tablelog.domain.text.words import MalformedError, UnknownWordError

_TRIED = 3
_ALIKE = 0.6


def with_hint(
    error: MalformedError, text: str, spellings: Spellings, read: Callable[[str], object]
) -> MalformedError:
    if not isinstance(error, UnknownWordError):
        return error
    before, after = text[: error.column - 1], text[error.column - 1 + len(error.word) :]
    known = [other for word in error.valid for other in (word, *spellings.others(word))]
    serving: dict[str, str] = {}
    for word in nearest(error.word, known, _TRIED, _ALIKE):
        try:
            serving.setdefault(repr(read(before + word + after)), f"'{word}'")
        except MalformedError:
            continue
    hint = f"; did you mean {listed(serving.values(), 'or')}?" if serving else ""
    if hint:  # It takes the place of a list of the valid words, but not of a further sentence.
        hint += error.advice[1:] if error.advice.startswith(".") else ""
    return MalformedError(error.column, f"{error}{hint or error.advice}")
