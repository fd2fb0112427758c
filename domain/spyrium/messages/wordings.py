"""An amount on a card, at the length that its place has room for."""

from __future__ import annotations

from enum import Enum, auto

from tablelog.domain.messages import Message, in_context, plural
from tablelog.domain.spyrium.components.cards import (
    MONEY,
    POINTS,
    RESIDENCE,
    SPYRIUM,
    TOKEN,
    WORKERS,
)
from tablelog.domain.spyrium.messages.amounts import amount_text


class Wording(Enum):
    FACE = auto()  # use: 1 worker and 1 spyrium → 3 points
    LABEL = auto()  # the same, to stand in brackets after the card's name
    SYMBOLS = auto()  # [1 workers] + [1 spyrium] → 3 points, for a drawing to fill in
    LETTERS = auto()  # 1W+1S→3P


# As a card's face gives it, and as a label does, which is in brackets already.
_BY_TOKEN = {
    MONEY: (Message("£(token)"), Message("£ by token")),
    SPYRIUM: (Message("(token) spyrium"), Message("spyrium by token")),
    POINTS: (Message("(token) points"), Message("points by token")),
    WORKERS: (Message("(token) workers"), Message("workers by token")),
}
_LETTERS = {
    MONEY: in_context("in letters", "£{amount}"),
    SPYRIUM: in_context("in letters", "{amount}S"),
    POINTS: in_context("in letters", "{amount}P"),
    WORKERS: in_context("in letters", "{amount}W"),
}
_TOKEN_LETTER = Message(in_context("a token's value", "t"))
_SYMBOL = "[{amount} {resource}]"  # Not marked, since it is notation.


def amount_in(wording: Wording, resource: str, amount: int | str) -> Message:
    """`amount` is a number or `TOKEN`."""
    if wording is Wording.LETTERS and resource in _LETTERS:
        return Message(_LETTERS[resource], amount=_TOKEN_LETTER if amount == TOKEN else amount)
    if wording is Wording.SYMBOLS and resource in (WORKERS, SPYRIUM):
        return Message(_SYMBOL, amount=amount, resource=resource)
    if isinstance(amount, str):
        on_face, for_label = _BY_TOKEN[resource]
        return for_label if wording is Wording.LABEL else on_face
    if wording is Wording.LETTERS and resource == RESIDENCE:
        return plural("{count} residence", "{count} residences", count=amount)
    if wording is Wording.SYMBOLS and resource == POINTS:
        # Its own fact's name gives it its own translation, which a narrow card needs.
        return plural("{few} point", "{few} points", count=amount, few=amount)
    return amount_text(resource, amount)
