"""A move, packed into one integer: a function makes each kind, and one reads each field."""

from typing import Final

from mypy_extensions import i64

# The kinds of move.
PLACE_WORKER: Final = 0
CASH: Final = 1
ACTIVATE: Final = 2
USE: Final = 3
USE_EVENT_CARD: Final = 4
CHOOSE: Final = 5
PASS: Final = 6

# The choices, which stand in the field of the option.
ADVANCE: Final = 0
SCORE: Final = 1
TAKE_WORKER: Final = 2
TAKE_MONEY: Final = 3

# Each field's lowest bit. A gap, a slot and a building are held plus one, so that none is 0.
_SEAT: Final = 3
_GAP: Final = 6
_SLOT: Final = 10
_OPTION: Final = 14
_TOKEN: Final = 22
_VALUE: Final = 32
_BUILDING: Final = 42
_THREE_BITS: Final = 7
_FOUR_BITS: Final = 15
HIGHEST_TOKEN: Final = 1023

# Flags, which are added to a move with `|`.
LOBBYING: Final = 1 << 18  # the activation pays nothing for the crowd
TAYLORISM: Final = 1 << 19  # a used building is used again
OVER_UNUSED: Final = 1 << 20  # of a used and an unused copy, the unused one is built over
SWITCH: Final = 1 << 21  # the event card's use begins the second phase


def place_worker(seat: i64, gap: i64) -> i64:
    return PLACE_WORKER | seat << _SEAT | (gap + 1) << _GAP


def cash(seat: i64, gap: i64, slot: i64) -> i64:
    """NO_SLOT if no card is left beside the gap."""
    return CASH | seat << _SEAT | (gap + 1) << _GAP | (slot + 1) << _SLOT


def activate(seat: i64, gap: i64, slot: i64) -> i64:
    return ACTIVATE | seat << _SEAT | (gap + 1) << _GAP | (slot + 1) << _SLOT


def use(seat: i64, building: i64, option: i64) -> i64:
    return USE | seat << _SEAT | option << _OPTION | (building + 1) << _BUILDING


def use_event_card(seat: i64, option: i64) -> i64:
    """The option is the event card's, or that of the building which it is used on."""
    return USE_EVENT_CARD | seat << _SEAT | option << _OPTION


def choose(seat: i64, choice: i64) -> i64:
    return CHOOSE | seat << _SEAT | choice << _OPTION


def pass_round(seat: i64) -> i64:
    return PASS | seat << _SEAT


def with_gap(move: i64, gap: i64) -> i64:
    return move | (gap + 1) << _GAP


def with_building(move: i64, building: i64) -> i64:
    """The one that an activation builds over, or that the event card is used on."""
    return move | (building + 1) << _BUILDING


def with_token(move: i64, token: i64, value: i64) -> i64:
    """A value other than the token's own is said with `as`."""
    return move | token << _TOKEN | value << _VALUE


def kind_of(move: i64) -> i64:
    return move & _THREE_BITS


def seat_of(move: i64) -> i64:
    return move >> _SEAT & _THREE_BITS


def gap_of(move: i64) -> i64:
    """Or NO_GAP."""
    return (move >> _GAP & _FOUR_BITS) - 1


def slot_of(move: i64) -> i64:
    """Or NO_SLOT."""
    return (move >> _SLOT & _FOUR_BITS) - 1


def option_of(move: i64) -> i64:
    """From 0; or the choice."""
    return move >> _OPTION & _FOUR_BITS


def token_of(move: i64) -> i64:
    return move >> _TOKEN & HIGHEST_TOKEN


def value_of(move: i64) -> i64:
    """What the token counts as."""
    return move >> _VALUE & HIGHEST_TOKEN


def building_of(move: i64) -> i64:
    """A card's number, or NO_CARD."""
    return (move >> _BUILDING) - 1


def has_flag(move: i64, flag: i64) -> bool:
    return move & flag != 0
