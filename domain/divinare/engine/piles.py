"""A pile of cards as one integer, with a byte for each face. Piles add and subtract."""

from typing import Final

from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice

COLOURS: Final[i64] = 4
BLANK: Final[i64] = 4  # the face of a card that nobody has named
FACES: Final[i64] = 5
MOST_CARDS: Final[i64] = 255  # of one face in a pile
_FACE_BITS: Final[i64] = 8
_COLOURED_BITS: Final[i64] = 0xFFFFFFFF


def one(face: i64) -> i64:
    return 1 << face * _FACE_BITS


def pile_with(red: i64, blue: i64, green: i64, yellow: i64) -> i64:
    return red | blue << _FACE_BITS | green << 2 * _FACE_BITS | yellow << 3 * _FACE_BITS


def count_of(pile: i64, face: i64) -> i64:
    return pile >> face * _FACE_BITS & MOST_CARDS


def size_of(pile: i64) -> i64:
    size: i64 = 0
    while pile:
        size += pile & MOST_CARDS
        pile >>= _FACE_BITS
    return size


def named(pile: i64) -> i64:
    """The pile without its blanks."""
    return pile & _COLOURED_BITS


def face_down(pile: i64) -> i64:
    return size_of(pile) * one(BLANK)


def without(pile: i64, cards: i64) -> i64:
    """What is left of a pile that may lack some of these cards."""
    for face in range(FACES):
        pile -= min(count_of(pile, face), count_of(cards, face)) * one(face)
    return pile


def pick(pile: i64, size: i64, dice: Dice) -> i64:
    """The face of a card that is picked blindly from a pile of that size."""
    position = dice.below(size)
    face: i64 = 0
    while position >= pile & MOST_CARDS:
        position -= pile & MOST_CARDS
        pile >>= _FACE_BITS
        face += 1
    return face
