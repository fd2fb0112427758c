"""Joins a list that people spread over several lines: a result, a market's rows, a board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.notation.lenient.game_spellings import typed_line
from tablelog.domain.notation.lenient.line import read_typed_line
from tablelog.domain.notation.lenient.openings import (
    after_marker,
    is_horizontal_rule,
    keyword_at,
    opens_a_line,
    verb_after_name,
)
from tablelog.domain.notation.lenient.places import PLACES
from tablelog.domain.notation.strict.line import TOTALS
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import MalformedError

_MOST_LINES = 24


class Part(NamedTuple):
    line: int
    offset: int  # in the joined text
    start: int  # in its own line


class JoinedLines(NamedTuple):
    """One or more typed lines as one."""

    text: str
    parts: Sequence[Part]

    def locate(self, column: int) -> tuple[int, int]:
        """The typed line and column."""
        part = [part for part in self.parts if part.offset < column][-1]
        return part.line, column - part.offset + part.start


def with_continuation(
    setup: Setup, lines: Sequence[str], number: int, before: EventsBefore
) -> JoinedLines:
    """The line with this number and, if it breaks off, those that carry on its list."""
    typed = lines[number - 1]
    joined = JoinedLines(typed, [Part(number, 0, 0)])
    head = _tokens(setup, typed, after_marker(typed))
    keyword = keyword_at(setup, head)
    if keyword not in (*TOTALS, PLACES, *setup.rules.notation.KEYWORDS):
        return joined
    if not (typed.rstrip().endswith(":") or _breaks_off(setup, typed, before)):
        return joined
    head.maybe(keyword)
    text, comments = typed[: head.tokens[-1].end], [head.comment]
    joint = ", " if head and head.keys[-1] not in (":", ",", ";") else " "
    for below, typed in enumerate(lines[number : number + _MOST_LINES], number + 1):
        unmarked = _tokens(setup, typed, after_marker(typed))
        items = unmarked if _marker_is_no_item(keyword, typed) else _tokens(setup, typed, 0)
        if items and not _carries_on(setup, keyword, unmarked, text, before):
            break
        comments.append(items.comment)
        if items:
            start = items.tokens[items.at].start
            parts = [*joined.parts, Part(below, len(text + joint), start)]
            text, joint = text + joint + typed[start : items.tokens[-1].end], ", "
            joined = JoinedLines(" ".join(filter(None, (text, *comments))), parts)
    return joined


def _marker_is_no_item(keyword: str, text: str) -> bool:
    """In a market, a leading `-` is an empty slot. Among places, a leading `1.` is the place."""
    if keyword == PLACES:
        return not any(map(str.isdigit, text[: after_marker(text)]))
    return keyword in TOTALS


def _tokens(setup: Setup, text: str, start: int) -> TypedLine:
    return typed_line(setup, text[: limits.LINE_CHARACTERS], start)


def _carries_on(
    setup: Setup, keyword: str, line: TypedLine, so_far: str, before: EventsBefore
) -> bool:
    """Goes past the keyword of a result that has a line for each player."""
    if keyword == "result" and not line.name_ends(setup) and line.maybe("result"):
        line.skip(":")
        return _error_column(setup, so_far, before) is not None
    if keyword == PLACES and line.name_ends(setup):
        return not verb_after_name(setup, line)
    if is_horizontal_rule(line.text):  # or a market's row of empty slots
        return _error_column(setup, so_far, before) is not None
    return not opens_a_line(setup, line)


def _breaks_off(setup: Setup, text: str, before: EventsBefore) -> bool:
    """Whether the line ends where more should follow."""
    column = _error_column(setup, text, before)
    return column is not None and not text[column - 1 :].partition("#")[0].strip()


def _error_column(setup: Setup, text: str, before: EventsBefore) -> int | None:
    try:
        read_typed_line(setup, text, None, before)
    except MalformedError as error:
        return error.column
    return None
