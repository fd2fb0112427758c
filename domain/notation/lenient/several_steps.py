"""Cuts a typed line such as `Ada: red 3; Ben: blue 4` into the lines that it holds."""

from __future__ import annotations

from tablelog.domain.notation.lenient.game_spellings import typed_line
from tablelog.domain.notation.lenient.openings import (
    keyword_at,
    opens_a_line,
    possible_starts,
    verb_after_name,
)
from tablelog.domain.notation.lenient.places import PLACES
from tablelog.domain.notation.strict.line import FREE_TEXT, TOTALS, take_label
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS, Token

_JOINTS = (*SEPARATORS, "/", "|", ".")


def spans_of_lines(setup: Setup, text: str) -> list[tuple[int, int]]:
    """Where each begins and ends in the text."""
    line = typed_line(setup, text)
    spans, start = [], 0
    while line:
        subject = _pass_opening(setup, line, start)
        joint = None if subject in FREE_TEXT else _next_joint(setup, line, subject)
        if joint is None:
            break
        spans.append((start, joint.start))
        start = joint.end
    return [*spans, (start, len(text))]


def _pass_opening(setup: Setup, line: TypedLine, start: int) -> str | None:
    """Go past the marker, label and name, which hold no joint. Gives the verb or keyword."""
    for index in possible_starts(line.text, start):
        while line and line.tokens[line.at].start < index:
            line.at += 1
        if take_label(line):
            line.skip(":", ".", ")")
        ends, keyword = line.name_ends(setup), keyword_at(setup, line)
        if ends:
            following, verb = line.peek(ends[0] - line.at), verb_after_name(setup, line)
            if following not in (".", ")") and (following == ":" or verb or not keyword):
                line.at = ends[0]
                return verb
        if keyword:
            line.maybe(keyword)
            if keyword in setup.rules.notation.OF_A_PLAYER:
                line.skip(":")
                line.at = max(line.name_ends(setup), default=line.at)
            return keyword
    return None


def _next_joint(setup: Setup, line: TypedLine, subject: str | None) -> Token | None:
    """Go past the next mark after which a new line begins."""
    while line:
        mark = line.tokens[line.at]
        line.at += 1
        if mark.key not in _JOINTS and (subject, mark.key) != ("round", ":"):
            continue
        after_mark = line.at
        if line.at_number() and line.peek(1) in (".", ")") and line.peek(2):
            line.at += 2
        is_joint = bool(line) and _new_line_follows(setup, line, subject, mark)
        line.at = after_mark
        if is_joint:
            return mark
    return None


def _new_line_follows(setup: Setup, line: TypedLine, subject: str | None, mark: Token) -> bool:
    notation = setup.rules.notation
    is_an_item = line.sees(*notation.LIST_ITEMS.get(subject or "", ()))
    ends = line.name_ends(setup)
    if not ends:
        # After a comma, a keyword is rather a word of the same line.
        return mark.key != "," and not is_an_item and opens_a_line(setup, line)
    has_colon = line.peek(ends[0] - line.at) == ":"
    if is_an_item:  # a player called Green, in `gives red, green yellow`
        return has_colon or verb_after_name(setup, line) in notation.VERBS
    if subject in (*TOTALS, PLACES, *notation.KEYWORDS):  # whose lists hold names
        return bool(verb_after_name(setup, line))
    return opens_a_line(setup, line)
