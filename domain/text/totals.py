"""A number for each of some players, as in `score Ada 3, Ben 4`."""

from __future__ import annotations

from collections.abc import Container

from tablelog.domain.text.messages import Message
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.words import SEPARATORS, TokenStream

Totals = tuple[tuple[int, int], ...]  # seat and number, in seat order


def read_totals(tokens: TokenStream, seats: Seats, what: str) -> Totals:
    """`NAME N, NAME N` up to the end of the line."""
    numbers: dict[int, int] = {}
    while True:
        end_of_name = max(tokens.at, tokens.find(*SEPARATORS) - 1)
        seat = take_new_player(tokens, seats, end_of_name, numbers)
        numbers[seat] = tokens.number(what, signed=True)
        if not tokens.maybe(*SEPARATORS):
            return tuple(sorted(numbers.items()))


def take_new_player(tokens: TokenStream, seats: Seats, stop: int, named: Container[int]) -> int:
    first = tokens.at
    seat = tokens.player(seats, stop)
    if seat in named:
        raise tokens.error(named_twice(seats, seat), first)
    return seat


def named_twice(seats: Seats, seat: int) -> Message:
    return Message("{player} is named twice", player=seats.players[seat])
