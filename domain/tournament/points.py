"""Points as officials state them, in exact fractions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, in_context, number

_SCHEME_NAMES = {
    "5321": Message(in_context("scheme", "5321")),
    "wins": Message(in_context("scheme", "wins")),
}
SCHEMES = tuple(_SCHEME_NAMES)
# The points of each place, by the size of the table.
Scales = Mapping[int, Sequence[Fraction]]

_NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,6}|/[1-9][0-9]{0,2})?")


def read_points(text: str) -> Fraction:
    if not _NUMBER.fullmatch(typed := text.strip().replace(",", ".")):
        raise TablelogError(Message("'{text}' is not a number of points, as 3 or 2.5", text=text))
    return Fraction(typed)


def read_scale(text: str) -> list[Fraction]:
    """`5,2.5,1`. If spaces alone part the places, as in `5 2,5 1`, a comma is a decimal one."""
    if len(text.split()) > 1 and not re.search(r",\s|\s,", text):
        values = text.replace(",", ".").split()
    else:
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


def points_as_typed(value: Fraction) -> str:
    """As the reader would type it for `read_points`: 2.5, but 1/3."""
    return decimal(value, 6) if (value * 10**6).denominator == 1 else str(value)


def scale_as_typed(scale: Sequence[Fraction]) -> str:
    return reduce(_before, map(points_as_typed, scale))


def _before(higher: str, lower: str) -> str:
    """Where a comma begins the decimals, a space parts the places."""
    return Message(in_context("points of places", "{higher},{lower}"), higher=higher, lower=lower)


def scheme_in_words(scheme: str) -> str:
    return _SCHEME_NAMES.get(scheme, scheme)
