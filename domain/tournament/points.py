"""Points as officials state them, in exact fractions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, in_context, number

SCHEMES = ("5321", "wins")
# The points of each place, by the size of the table.
Scales = Mapping[int, Sequence[Fraction]]

_NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,6}|/[1-9][0-9]{0,2})?")


def read_points(text: str) -> Fraction:
    if not _NUMBER.fullmatch(typed := text.strip().replace(",", ".")):
        raise TablelogError(Message("'{text}' is not a number of points, as 3 or 2.5", text=text))
    return Fraction(typed)


def read_scale(text: str) -> list[Fraction]:
    values = [value.strip() for value in text.split(",")]
    if len(values) < 2 or not all(map(_NUMBER.fullmatch, values)):
        raise TablelogError(
            Message("'{text}' is not the points of each place, as 5,3,1 or 5,2.5,1", text=text)
        )
    scale = list(map(Fraction, values))
    if scale != sorted(scale, reverse=True):
        raise TablelogError(
            Message("'{text}' gives a lower place more points; begin with the first", text=text)
        )
    return scale


def read_scales(scheme: str | None, texts: Iterable[str]) -> Scales:
    """Each text gives the points of every place at one size of table, as `5,3,1`."""
    scales: dict[int, list[Fraction]] = {}
    for text in texts:
        if scheme == "wins":
            raise TablelogError(
                Message("points by place can be stated only for the scheme 5321, not for wins")
            )
        scale = read_scale(text)
        if scales.setdefault(len(scale), scale) != scale:
            raise TablelogError(
                Message("the points for tables of {size} are stated twice", size=len(scale))
            )
    return scales


def decimal(value: Fraction, digits: int = 2) -> Message:
    """As people read it: 8.33."""
    rounded = (value * 10**digits + Fraction(1, 2)) // 1 / 10**digits
    needed = f"{rounded:.{digits}f}".partition(".")[2].rstrip("0")
    return number(rounded, f".{len(needed)}f")


def points_as_typed(text: str) -> str:
    """With the reader's decimal sign in the place of a point."""
    if found := re.fullmatch(r"-?[0-9]{1,6}\.([0-9]{1,6})", text):
        return number(float(text), f".{len(found[1])}f")
    return text


def scheme_in_words(scheme: str) -> str:
    return Message(in_context("scheme", "wins")) if scheme == "wins" else scheme
