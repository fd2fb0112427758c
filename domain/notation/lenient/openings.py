"""How a typed line begins: its bullet or number, and then a name, a keyword or a round."""

from __future__ import annotations

import re

from tablelog.domain.notation.lenient.game_spellings import typed_line
from tablelog.domain.notation.lenient.places import PLACES, sees_places
from tablelog.domain.notation.strict.line import KEYWORDS, match_label, take_speaker
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore, no_events
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS, SKIP

AFTER_NAME = (":", "-", "*")
AFTER_ROUND = (":", ".", "*", "=", "-", "--", "---")

# A bullet, or a number that is no label such as `2.14`.
_MARKER = re.compile(
    r"\s*(?:[-*+>=~\u00b7\u2010-\u2015\u2022\u2023\u2043\u2212\u25aa\u25cf\u25e6]+\s*)*+"
    r"(?:\(?[0-9]{1,4}(?:\.?\)|\.(?![0-9])|:|(?=\s))\s*(?:-\s+)?)?"
)
_PART_OF_MARKER = re.compile(r"[^\s\w(]+\s*|(?<=\s)(?=[-0-9])")
_LONGEST_MARKER = 40


def is_horizontal_rule(text: str) -> bool:
    """Or an empty line."""
    return not text.strip("-=_* \t")


def possible_starts(text: str, start: int = 0) -> list[int]:
    """At once, or within or after the marker, since a name may look like a bullet or a number."""
    marker = _MARKER.match(text, start)
    end = marker.end() if marker else start
    parts = _PART_OF_MARKER.finditer(text, start, min(end, start + _LONGEST_MARKER))
    starts = [start]
    for index in (*(part.end() for part in parts), end):
        if index not in starts and text[start:index].strip() and text[index:].strip():
            starts.append(index)
    return starts


def after_marker(text: str) -> int:
    return possible_starts(text)[-1]


def without_marker(
    setup: Setup, text: str, start: int = 0, before: EventsBefore = no_events
) -> TypedLine:
    """The line from the first start at which it plainly begins."""
    lines = [typed_line(setup, text, index, before) for index in possible_starts(text, start)]
    if len(lines) == 1:
        return lines[0]
    for line in lines:
        if verb_after_name(setup, line):
            return line
    for line in lines:
        if keyword_at(setup, line) or _sees_round(line):
            return line
    # If a name is there without its verb, the error should be about the verb.
    named = [line for line in lines if line.name_ends(setup)]
    return (named or lines)[-1]


def keyword_at(setup: Setup, line: TypedLine) -> str | None:
    if keyword := line.sees(*KEYWORDS, *setup.rules.notation.KEYWORDS, *SKIP):
        return keyword
    return PLACES if line.sees(PLACES) and sees_places(setup, line) else None


def verb_after_name(setup: Setup, line: TypedLine) -> str | None:
    """If a player's name stands next: the verb, `?` or keyword that says something of them."""
    ends = line.name_ends(setup)
    if not ends:
        return None
    ahead = ends[0] - line.at
    while line.peek(ahead) in AFTER_NAME:
        ahead += 1
    notation = setup.rules.notation
    verb = line.sees(*notation.FIRST_WORDS, "?", ahead=ahead)
    return verb or line.sees("turn", *notation.OF_A_PLAYER, ahead=ahead)


def take_typed_speaker(setup: Setup, line: TypedLine) -> int | None:
    """People leave out the colon, or part of the name. What is also a keyword needs a verb."""
    seat = take_speaker(setup, line)
    if seat is not None:
        return seat
    ends = line.name_ends(setup)
    if not ends:
        return None
    has_verb = line.sees(*setup.rules.notation.FIRST_WORDS, "?", ahead=_past_name(line, ends[0]))
    if keyword_at(setup, line) and not has_verb:
        return None
    return line.player(setup, ends[0])


def _past_name(line: TypedLine, end: int) -> int:
    """How far ahead the word after the name and its colon is."""
    ahead = end - line.at
    return ahead + 1 if line.peek(ahead) == ":" else ahead


def opens_a_line(setup: Setup, line: TypedLine) -> bool:
    """Whether a new line begins here, rather than one more item of a list."""
    if match_label(line.peek()):
        return True
    has_keyword = bool(keyword_at(setup, line))
    ends = line.name_ends(setup)
    if not ends:  # but perhaps a mistyped name
        verb = line.sees(*setup.rules.notation.VERBS, ahead=2)
        return has_keyword or (line.peek(1) == ":" and bool(verb))
    ahead = _past_name(line, ends[0])
    is_an_item = (
        line.peek(ahead) is None
        or line.at_number(ahead)
        or line.sees("=", "(", "and", *SEPARATORS, ahead=ahead)
    )
    return has_keyword or not is_an_item


def take_round_keyword(line: TypedLine) -> int | None:
    """Of `round 2`, `Runde: 2` or `2. Runde`. Gives the index at which the number should be."""
    first = line.at
    if line.at_number() and line.peek(1) == ".":
        line.at += 2
        if line.maybe("round") and not _round_number_follows(line):
            return first
        line.at = first
    if not line.maybe("round"):
        return None
    line.skip(":")
    return line.at


def _sees_round(line: TypedLine) -> bool:
    first = line.at
    found = take_round_keyword(line) is not None
    line.at = first
    return found


def _round_number_follows(line: TypedLine) -> bool:
    """Rather than nothing, or the number of a step on the same line."""
    ahead = 1 if line.peek() == ":" else 0
    if not line.at_number(ahead):
        return False
    return not (line.peek(ahead + 1) in (".", ")") and line.peek(ahead + 2))
