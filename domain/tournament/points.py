"""Points as officials state them, in exact fractions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

SCHEMES = ("5321", "wins")
# The points of each place, by the size of the table.
Scales = Mapping[int, Sequence[Fraction]]

_NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,6}|/[1-9][0-9]{0,2})?")


def read_points(text: str) -> Fraction:
    if not _NUMBER.fullmatch(number := text.strip().replace(",", ".")):
        raise TablelogError(Message("'{text}' is not a number of points, as 3 or 2.5", text=text))
    return Fraction(number)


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


def decimal(number: Fraction, digits: int = 2) -> str:
    """As people read it: 8.33."""
    rounded = (number * 10**digits + Fraction(1, 2)) // 1 / 10**digits
    return f"{rounded:.{digits}f}".rstrip("0").rstrip(".")
