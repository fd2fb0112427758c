"""Translates totals as people type them, such as `Ada: 20 points, Ben = 17`."""

from __future__ import annotations

from tablelog.domain.messages import Message
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.totals import named_twice
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS

_BEFORE_NUMBER = (":", "=", "(", "at")
_AFTER_NUMBER = ("points", "and", ")", ".", "*", "/", "|", *SEPARATORS)


def translate_totals(
    line: TypedLine, seats: Seats, what: str, *, opening: str = "", left_out: str = ""
) -> None:
    """Up to the end of the line. `opening` is written before the first total, if there is one.

    People may type the word `left_out` for a player whom the canonical line does not name.
    """
    named: set[int] = set()
    separator = opening
    while line or not named:
        first = line.at
        seat = line.player(seats, _end_of_name(line, seats))
        if seat in named:
            raise line.error(named_twice(seats, seat), first)
        named.add(seat)
        line.skip(*_BEFORE_NUMBER)
        if not line or line.peek() in SEPARATORS:
            raise line.error(Message("{what} is missing after the name", what=Message(what)))
        if not (left_out and line.skip(left_out)):
            if separator:
                line.write(separator, first)
            line.write_seat(seat, first)
            line.copy_number(what, signed=True)
            separator = ","
        while not line.name_ends(seats) and line.maybe(*_AFTER_NUMBER):
            pass


def _end_of_name(line: TypedLine, seats: Seats) -> int:
    """A name may itself end in a number, or hold a comma."""
    ends = line.name_ends(seats)
    for end in ends:
        ahead = end - line.at
        if line.at_number(ahead) or line.sees(*_BEFORE_NUMBER, ahead=ahead):
            return end
    if ends:
        return ends[0]
    # No player is called so. The error quotes all that stands before the number.
    stop = line.find(*SEPARATORS, *_BEFORE_NUMBER)
    return next((end for end in range(line.at + 1, stop) if line.at_number(end - line.at)), stop)
