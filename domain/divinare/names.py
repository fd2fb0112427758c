"""What Divinare's colours, marks and spaces are called in a sentence."""

from __future__ import annotations

from tablelog.domain.divinare.actions import FACES, UNKNOWN_SPACE
from tablelog.domain.messages import Message, in_context

# By the word that stands for each in a record or an edition.
CARD_NAMES = {
    "red": Message("red"),
    "blue": Message("blue"),
    "green": Message("green"),
    "yellow": Message("yellow"),
    "?": Message("?"),
}
# For `{coloured}`, which stands only in "the {coloured} board", where a language may inflect it.
COLOURED = {
    "red": Message(in_context("at the … board", "red")),
    "blue": Message(in_context("at the … board", "blue")),
    "green": Message(in_context("at the … board", "green")),
    "yellow": Message(in_context("at the … board", "yellow")),
}
MARK_NAMES = {"ring": Message("ring"), "dot": Message("dot")}
SPACE_LOOKS = {
    "plain": Message("no mark"),
    "ring": Message("a ring"),
    "dot": Message("a dot"),
    "?": Message("an unknown mark"),
}
_CENTRE = Message("the centre")


def colour_name(colour: int) -> Message:
    return CARD_NAMES[FACES[colour]]


def coloured(colour: int) -> Message:
    return COLOURED[FACES[colour]]


def space_name(space: int | str | None) -> Message | int:
    if space is None:
        return _CENTRE
    if isinstance(space, str) or space == UNKNOWN_SPACE:
        return Message("an unknown space")
    return space
