"""A list that people spread over several lines: a result, a market's rows, a board's tokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import Problem
from tablelog.domain.notation.free_text.pieces import keyword_at, opens_a_line, starts
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.words import MalformedError, Words

_MOST_LINES = 24


class _Part(NamedTuple):
    line: int
    offset: int  # in the joined text
    start: int  # in its own line


class Joined(NamedTuple):
    """Several lines as one."""

    text: str
    parts: Sequence[_Part]

    @property
    def last(self) -> int:
        return self.parts[-1].line

    def locate(self, error: MalformedError) -> Problem:
        part = [part for part in self.parts if part.offset < error.column][-1]
        return Problem(part.line, error.column - part.offset + part.start, str(error))


def continued(setup: Setup, lines: Sequence[str], number: int) -> list[Joined]:
    """The line with this number and one, two, ... of the lines that may carry on its list."""

    def words_of(text: str, start: int) -> Words:
        return Words(
            text[: limits.LINE_CHARACTERS], start, spellings=spellings_of(setup.rules.name)
        )

    head = words_of(lines[number - 1], starts(lines[number - 1])[-1])
    keyword = keyword_at(setup, head)
    if keyword not in ("score", "result", *setup.rules.notation.KEYWORDS):
        return []
    head.maybe(keyword)
    text, comments = head.text[: head.tokens[-1].end], [head.comment]
    joint = ", " if head and head.keys[-1] not in (":", ",", ";") else " "
    parts, found = [_Part(number, 0, 0)], []
    for line, typed in enumerate(lines[number : number + _MOST_LINES], number + 1):
        unmarked = words_of(typed, starts(typed)[-1])
        # In a market, a leading `-` is an empty slot.
        words = unmarked if keyword in ("score", "result") else words_of(typed, 0)
        comments.append(words.comment)
        if not words:
            continue
        if keyword == "result" and not words.name_ends(setup) and words.maybe("result"):
            words.skip(":")
        elif opens_a_line(setup, unmarked):
            break
        if words:
            start = words.tokens[words.at].start
            parts.append(_Part(line, len(text + joint), start))
            text, joint = text + joint + typed[start : words.tokens[-1].end], ", "
            found.append(Joined(" ".join(filter(None, (text, *comments))), parts[:]))
    return found
