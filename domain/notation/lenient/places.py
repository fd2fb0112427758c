"""Translates places as people type them, such as `Platzierung: 1. Ben, 2. Ada`."""

from __future__ import annotations

import re

from tablelog.domain.notation.strict.line import PLACE
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.totals import named_twice
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS

# The keyword in the table of spellings. `place` there is a verb, with spellings of its own.
PLACES = "places"

_ORDINAL = re.compile(r"([0-9]{1,6})(?:st|nd|rd|th)?")
_BETWEEN = (":", "=", "(", ")", ".", "-", "*")
_AFTER = (*_BETWEEN, "and", "/", "|", *SEPARATORS)


def sees_places(seats: Seats, line: TypedLine) -> bool:
    """The keyword alone does not tell: it may be a player's name, or a verb that lacks one."""
    first = line.at
    is_a_name = bool(line.name_ends(seats))
    if not line.maybe(PLACES):
        return False
    has_colon = line.skip(":", "*")
    if is_a_name:
        found = not has_colon and _name_and_place_follow(seats, line)
    else:
        has_a_number = any(map(_ORDINAL.fullmatch, line.keys[line.at : line.stop]))
        found = has_a_number or bool(line.name_ends(seats)) or (has_colon and not line)
    line.at = first
    return found


def _name_and_place_follow(seats: Seats, line: TypedLine) -> bool:
    return any(_is_a_place(line, end - line.at) for end in line.name_ends(seats))


def _is_a_place(line: TypedLine, ahead: int = 0) -> bool:
    return bool(_ORDINAL.fullmatch(line.peek(ahead) or ""))


def translate_places(seats: Seats, line: TypedLine) -> None:
    """From the keyword to the end of the line. A place stands after its name, or before it."""
    line.maybe(PLACES)
    line.write("place")
    line.skip(":", "*")
    named: set[int] = set()
    while line or not named:
        first = line.at
        if _is_a_place(line) and not _name_and_place_follow(seats, line):
            place = _take_place(line)
            _skip(seats, line, *_BETWEEN, PLACES)
            seat = line.leading_player(seats)
        else:
            seat = line.leading_player(seats)
            line.skip(*_BETWEEN, PLACES)
            place = _take_place(line)
        if seat in named:
            raise line.error(named_twice(seats, seat), first)
        if named:
            line.write(",", first)
        named.add(seat)
        line.write_seat(seat, first)
        line.write(place, first)
        _skip(seats, line, *_AFTER, PLACES)


def _take_place(line: TypedLine) -> int:
    found = _ORDINAL.fullmatch(line.peek() or "")
    if found is None:
        return line.number(PLACE)  # which says what is wrong
    line.at += 1
    return int(found[1])


def _skip(seats: Seats, line: TypedLine, *words: str) -> None:
    while not line.name_ends(seats) and line.maybe(*words):
        pass
