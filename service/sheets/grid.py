"""A sheet as rows of text, whatever kind of file it came from."""

from __future__ import annotations

import re
from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import SheetError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import tidy, without_marks

UNCALCULATED = "#UNCALCULATED!"  # stands for a formula whose result the workbook does not hold
TOO_MANY_ROWS = Message("it has more than the limit of {most:,} rows", most=limits.SHEET_ROWS)
TOO_MANY_COLUMNS = Message(
    "it has more than the limit of {most:,} columns", most=limits.SHEET_COLUMNS
)

# Each language has its own error values, and nearly all have the form of #REF! or #NAME?.
_ERROR_VALUE = re.compile(
    r"#[¡¿]?[^\W\d][\w/ .]*[!?]|#N[/.]?[ABDV]|#GETTING_DATA|#DATEN[_.]ABRUFEN|#{3,}"
    r"|(Err|Fehler): ?[0-9]{3}",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+\u2212]?[0-9]{1,15}([.,][0-9]*)?")


class Sheet(NamedTuple):
    name: str  # empty in a text file
    rows: list[list[str]]
    is_hidden: bool = False
    hidden_rows: Set[int] = frozenset()  # by number; not those that a filter hides


class DayAndTime(str):
    """A workbook's date with a time of day. As a round it is all of that; as a date, its day."""

    @property
    def day(self) -> str:
        return self.partition(" ")[0]


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return tidy(without_marks(cell))
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime):
        text = cell.isoformat(" ", "minutes")
        return text.removesuffix(" 00:00") if text.endswith(" 00:00") else DayAndTime(text)
    return str(cell)


def is_error_value(cell: str) -> bool:
    return _ERROR_VALUE.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def column_name(index: int) -> str:
    """A for 0, AA for 26."""
    letter = chr(ord("A") + index % 26)
    if index < 26:
        return letter
    return column_name(index // 26 - 1) + letter


COLUMN_INDEXES = {column_name(index): index for index in range(limits.SHEET_COLUMNS)}


def row_location(sheet: str, number: int) -> Message:
    if sheet:
        return Message("sheet '{sheet}', row {number}", sheet=sheet, number=number)
    return Message("row {number}", number=number)


def quoted(text: str) -> Message:
    return Message("'{text}'", text=text)


def file_refusal(source: str, reason: Message) -> SheetError:
    """For a mistake that is in no one row."""
    return SheetError([(Message("the file"), reason)], source)
