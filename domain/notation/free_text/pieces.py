"""Finds where the lines of a record begin and end in text that was typed freely."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tablelog.domain.events.refs import STEP, match_ref
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.words import SEPARATORS, SKIP, Words

FREE_TEXT = ("note", "claim", "ruling")
KEYWORDS = ("round", "turn", "score", "result", *FREE_TEXT, "meta", "branch")

# A bullet, or a number that is no label such as `2.14`.
_MARKER = (
    r"\s*(?:[-*+>=~\u00b7\u2010-\u2015\u2022\u2023\u2043\u2212\u25aa\u25cf\u25e6]+\s*)*+"
    r"(?:\(?[0-9]{1,4}(?:\.?\)|\.(?![0-9])|:|(?=\s))\s*(?:-\s+)?)?"
)


def starts(text: str, start: int = 0) -> list[int]:
    """Where the line may begin: at once, after its bullet, or after its number too."""
    end = marker.end() if (marker := re.compile(_MARKER).match(text, start)) else start
    # A name may begin with what looks like a bullet or a number.
    marks = re.compile(r"[^\s\w(]+\s*|(?<=\s)(?=[-0-9])").finditer(
        text, start, min(end, start + 40)
    )
    places = dict.fromkeys([start, *(mark.end() for mark in marks), end])
    return [p for p in places if p == start or (text[start:p].strip() and text[p:].strip())]


def keyword_at(setup: Setup, words: Words) -> str | None:
    return words.sees(*KEYWORDS, *setup.rules.notation.KEYWORDS, *SKIP)


def opens_a_line(setup: Setup, words: Words) -> bool:
    """Whether a new line begins here, rather than one more item of a list."""
    label = match_ref(words.peek() or "")
    if label and label.kind == STEP:
        return True
    ends = words.name_ends(setup)
    after = (ends[0] if ends else words.at + 1) - words.at
    after += words.peek(after) == ":"
    if not ends:
        verb = words.sees(*setup.rules.notation.VERBS, ahead=after)
        return bool(keyword_at(setup, words) or (verb and words.peek(1) == ":"))
    following = words.peek(after)
    goes_on = words.at_number(after) or words.sees("=", "(", "and", *SEPARATORS, ahead=after)
    return bool(keyword_at(setup, words)) if following is None or goes_on else True


def cuts(setup: Setup, words: Words) -> Sequence[tuple[int, int]]:
    """The spans of the text that are each a line of their own."""
    spans, start = [], 0
    while words:
        head = _pass_opening(setup, words, start)
        if head in FREE_TEXT:
            break
        while words:
            mark = words.tokens[words.at]
            words.at += 1
            may_cut = mark.key in (*SEPARATORS, "/", "|", ".") or (head, mark.key) == ("round", ":")
            # After a comma, or among holdings, a keyword is rather a word of the same line.
            if may_cut and _line_follows(setup, words, mark.key != "," and head != "holds"):
                spans.append((start, mark.start))
                start = mark.end
                break
    return [*spans, (start, len(words.text))]


def _pass_opening(setup: Setup, words: Words, start: int) -> str | None:
    """Go past a line's number and its player's name, which hold no cut. Gives its keyword."""
    for place in starts(words.text, start):
        while words and words.tokens[words.at].start < place:
            words.at += 1
        ends, keyword = words.name_ends(setup), keyword_at(setup, words)
        follows = words.peek(ends[0] - words.at) if ends else None
        if ends and follows not in (".", ")") and (follows == ":" or not keyword):
            words.at = ends[0]
            return None
        if keyword:
            return keyword
    return None


def _line_follows(setup: Setup, words: Words, keywords_too: bool) -> bool:
    first = words.at
    if words.at_number() and words.peek(1) in (".", ")") and words.peek(2):
        words.at += 2
    follows = bool(words and (keywords_too or words.name_ends(setup))) and opens_a_line(
        setup, words
    )
    words.at = first
    return follows
