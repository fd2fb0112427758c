"""Reads a number for each of some players."""

from __future__ import annotations

from tablelog.domain.text.seats import Seats
from tablelog.domain.text.words import SEPARATORS, Words

_BEFORE_NUMBER = (":", "=", "(", "at")


def read_totals(
    words: Words, seats: Seats, what: str, no_number: str = ""
) -> tuple[tuple[int, int], ...]:
    """`NAME N, NAME N` up to the end of the line, in seat order.

    People may write `no_number` for a player whom the canonical line leaves out.
    """
    numbers: dict[int, int | None] = {}
    while True:
        first = words.at
        seat = words.player(seats, _end_of_name(words, seats))
        if seat in numbers:
            raise words.error(f"{seats.players[seat]} is named twice", first)
        words.skip(*_BEFORE_NUMBER)
        if not words or words.peek() in SEPARATORS:
            raise words.error(f"{what} is missing after the name")
        left_out = no_number and words.skip(no_number)
        numbers[seat] = None if left_out else words.number(what, signed=True)
        if words.spellings:
            while not words.name_ends(seats) and words.maybe("points", "and", *").*/|,;"):
                pass
        if not (words if words.spellings else words.maybe(*SEPARATORS)):
            return tuple(sorted((s, n) for s, n in numbers.items() if n is not None))


def _end_of_name(words: Words, seats: Seats) -> int:
    first, stop = words.at, words.find(*SEPARATORS)
    if words.spellings:
        # A name may itself end in a number, or hold a comma.
        ends = words.name_ends(seats)
        for end in ends:
            if words.at_number(end - first) or words.sees(*_BEFORE_NUMBER, ahead=end - first):
                return end
        numbers = (end for end in range(first + 1, stop) if words.at_number(end - first))
        return ends[0] if ends else min(next(numbers, stop), words.find(*_BEFORE_NUMBER))
    return max(first, stop - 1)
