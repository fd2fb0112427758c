"""Says what an unknown word may have been meant for, if the line would then read."""

from __future__ import annotations

from tablelog.domain.messages import Message, joined
from tablelog.domain.notation.lenient.line import read_typed_line
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore
from tablelog.domain.text.nearest import did_you_mean, nearest
from tablelog.domain.text.normalising import without_marks
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.words import MalformedError, UnknownWordError

_MOST_TRIED = 3
_LEAST_SIMILARITY = 0.6


def with_hint(setup: Setup, error: MalformedError, text: str, before: EventsBefore) -> Message:
    """The message for an error of `read_typed_line`."""
    if not isinstance(error, UnknownWordError):
        return error.message
    problem = error.message
    if words := _words_that_fit(setup, error, without_marks(text), before):
        return joined([did_you_mean(problem, words), error.remark])
    if error.advice:
        return Message("{problem}; {advice}", problem=problem, advice=error.advice)
    if error.remark:
        return Message("{problem}. {remark}", problem=problem, remark=error.remark)
    return problem


def _words_that_fit(
    setup: Setup, error: UnknownWordError, text: str, before: EventsBefore
) -> list[str]:
    """One word for each different thing that the line could then say."""
    spellings, start = spellings_of(setup.rules.name), error.column - 1
    known = [other for word in error.valid for other in (word, *spellings.others(word))]
    by_meaning: dict[str, str] = {}
    for word in nearest(error.word, known, _MOST_TRIED, _LEAST_SIMILARITY):
        mended = text[:start] + word + text[start + len(error.word) :]
        try:
            entries = read_typed_line(setup, mended, None, before)
        except MalformedError:
            continue
        by_meaning.setdefault(repr(entries), word)
    return list(by_meaning.values())
