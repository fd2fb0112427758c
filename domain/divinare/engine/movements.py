"""A movement of cards as one integer. A move is a movement of the kind PLAY or GIVE."""

from typing import Final

from mypy_extensions import i64

PLAY: Final[i64] = 0
GIVE: Final[i64] = 1
DEAL: Final[i64] = 2
ARRIVE: Final[i64] = 3  # all gifts at once
REPLACE: Final[i64] = 4  # a hand, by cards from nowhere; only a fault leads to it

# The fields, from the lowest bit: kind, seat, the spot that a play's token goes to, and cards.
_KIND_MASK: Final[i64] = 7
_SEAT_SHIFT: Final[i64] = 3
_SEAT_MASK: Final[i64] = 7
SPOT_SHIFT: Final[i64] = 6
_SPOT_MASK: Final[i64] = 0x3FFF
_CARDS_SHIFT: Final[i64] = 20

NO_SPOT: Final[i64] = 0


def movement(kind: i64, seat: i64, spot: i64, cards: i64) -> i64:
    return kind | seat << _SEAT_SHIFT | spot << SPOT_SHIFT | cards << _CARDS_SHIFT


def kind_of(move: i64) -> i64:
    return move & _KIND_MASK


def seat_of(move: i64) -> i64:
    return move >> _SEAT_SHIFT & _SEAT_MASK


def spot_of(move: i64) -> i64:
    return move >> SPOT_SHIFT & _SPOT_MASK


def cards_of(move: i64) -> i64:
    return move >> _CARDS_SHIFT


def with_cards(move: i64, cards: i64) -> i64:
    return move + (cards - cards_of(move) << _CARDS_SHIFT)
