"""A number for each of some players, as in `score Ada 3, Ben 4`."""

from __future__ import annotations

from tablelog.domain.messages import Message
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.words import NUMBER, SEPARATORS, TokenStream

Totals = tuple[tuple[int, int], ...]  # seat and number, in seat order


def read_totals(tokens: TokenStream, seats: Seats, what: str) -> Totals:
    """`NAME N, NAME N` up to the end of the line."""
    if totals := _plain_totals(tokens, seats):
        return totals
    numbers: dict[int, int] = {}
    while True:
        first = tokens.at
        seat = tokens.player(seats, max(first, tokens.find(*SEPARATORS) - 1))
        if seat in numbers:
            raise tokens.error(named_twice(seats, seat), first)
        numbers[seat] = tokens.number(what, signed=True)
        if not tokens.maybe(*SEPARATORS):
            return tuple(sorted(numbers.items()))


def _plain_totals(tokens: TokenStream, seats: Seats) -> Totals | None:
    """A shortcut for the usual line, which is well formed and has one word for each name."""
    keys = tokens.keys[tokens.at : tokens.stop]
    names, numbers, separators = keys[0::3], keys[1::3], keys[2::3]
    if len(keys) % 3 != 2 or separators.count(",") != len(separators):
        return None
    totals = {}
    for name, number in zip(names, numbers, strict=True):
        seat = seats.seats.get(name)
        if seat is None or seat in totals or not NUMBER.fullmatch(number):
            return None
        totals[seat] = int(number)
    tokens.at = tokens.stop
    return tuple(sorted(totals.items()))


def named_twice(seats: Seats, seat: int) -> Message:
    return Message("{player} is named twice", player=seats.players[seat])
