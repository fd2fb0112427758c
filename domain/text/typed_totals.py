"""Translates totals as people type them, such as `Ada: 20 points, Ben = 17`."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.messages import Message
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.totals import named_twice
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS, SKIP

_BEFORE_NUMBER = (":", "=", "(", "at")
_AFTER_NUMBER = ("points", "and", ")", ".", "*", "/", "|", *SEPARATORS)


def translate_totals(line: TypedLine, seats: Seats, what: str) -> None:
    """Up to the end of the line."""
    translate_list(line, seats, what, lambda line, _: line.copy_number(what, signed=True))


def translate_list(
    line: TypedLine,
    seats: Seats,
    what: str,
    translate_value: Callable[[TypedLine, Seats], None],
    *,
    may_be_open: bool = False,
) -> None:
    """A value for each of some players. A list that `may_be_open` can end in `...`."""
    named: set[int] = set()
    while line or not named:
        first = line.at
        if named:
            line.write(",", first)
        if may_be_open and line.copy_if(*SKIP):
            return
        seat = line.player(seats, _end_of_name(line, seats))
        if seat in named:
            raise line.error(named_twice(seats, seat), first)
        named.add(seat)
        line.skip(*_BEFORE_NUMBER)
        if not line or line.peek() in SEPARATORS:
            raise line.error(Message("{what} is missing after the name", what=Message(what)))
        line.write_seat(seat, first)
        translate_value(line, seats)
        while not line.name_ends(seats) and line.maybe(*_AFTER_NUMBER):
            pass


def starts_value(line: TypedLine, index: int, *words: str) -> bool:
    """Whether a number, or one of the words, can begin at that token."""
    ahead = index - line.at
    return line.at_number(ahead) or bool(line.sees(*_BEFORE_NUMBER, *words, ahead=ahead))


def _end_of_name(line: TypedLine, seats: Seats) -> int:
    """A name may itself end in a number, or hold a comma."""
    ends = line.name_ends(seats)
    for end in ends:
        if starts_value(line, end):
            return end
    if ends:
        return ends[0]
    # No player is called so. The error quotes all that stands before the number.
    stop = line.find(*SEPARATORS, *_BEFORE_NUMBER)
    return next((end for end in range(line.at + 1, stop) if line.at_number(end - line.at)), stop)
