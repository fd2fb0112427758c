"""A file's sheets as rows of text. What is past a limit is refused before it is unpacked."""

from __future__ import annotations

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import SheetError, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import decode, tidy, without_marks
from tablelog.service.sheets.columns import columns_of

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_HEADER_WITHIN = 50  # rows
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]{0,200}?\br="([A-Z]+)([0-9]+)"[^<>]{0,200}?(?<!/)>')
_REPEATED_ROWS = re.compile(rb'number-rows-repeated="([0-9]+)"')
_REPEATED_COLUMNS = re.compile(rb'cell [^<>]{0,400}?columns-repeated="([0-9]+)"')

_TOO_MANY_ROWS = Message("it has more than the limit of {most:,} rows", most=limits.SHEET_ROWS)
_TOO_MANY_COLUMNS = Message(
    "it has more than the limit of {most:,} columns", most=limits.SHEET_COLUMNS
)


class Sheet(NamedTuple):
    name: str  # empty in a text file
    rows: list[list[str]]


def is_sheet(data: bytes, name: str) -> bool:
    """Pasted text has no name, and is known by its header."""
    if name.lower().endswith(SUFFIXES) or data.startswith((_ZIP, _OLD_EXCEL)):
        return True
    return not name and _delimiter(decode(data, name)) is not None


def sheets_in(data: bytes, source: str) -> list[Sheet]:
    if len(data) > limits.FILE_BYTES:
        raise file_refusal(
            source, Message("it is larger than the limit of {most:,} bytes", most=limits.FILE_BYTES)
        )
    if data.startswith(_OLD_EXCEL):
        raise file_refusal(
            source, Message("it has a password or is an old .xls; save it as a plain .xlsx")
        )
    sheets = list(_of_workbook(data, source)) if data.startswith(_ZIP) else [_of_text(data, source)]
    if sum(len(sheet.rows) for sheet in sheets) > limits.SHEET_ROWS:
        raise file_refusal(source, _TOO_MANY_ROWS)
    return sheets


def file_refusal(source: str, reason: Message) -> SheetError:
    """For a mistake that is in no one row."""
    return SheetError([(Message("the file"), reason)], source)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return ([_text(cell) for cell in row[: limits.SHEET_COLUMNS]] for row in read)


def _delimiter(text: str) -> str | None:
    """The one with which some row reads as a header."""
    with suppress(csv.Error):
        for delimiter in ",;\t":
            first_rows = islice(_rows(text[:50_000], delimiter), _HEADER_WITHIN)
            if any(map(columns_of, first_rows)):
                return delimiter
    return None


def _of_text(data: bytes, source: str) -> Sheet:
    try:
        text = decode(data, source)
        return Sheet("", list(islice(_rows(text, _delimiter(text) or ","), limits.SHEET_ROWS + 1)))
    except UnreadableError as error:
        raise file_refusal(source, error.problems[0].message) from None
    except csv.Error:
        raise file_refusal(
            source, Message("a quotation mark is not closed, or a cell is far too long")
        ) from None


def _of_workbook(data: bytes, source: str) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)), source)
        book, rows = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
        for name in book.sheet_names:
            cells = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows += len(cells)
            if rows > limits.SHEET_ROWS:
                raise file_refusal(source, _TOO_MANY_ROWS)
            yield Sheet(name, [[_text(cell) for cell in row] for row in cells])
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise file_refusal(
            source, Message("it is damaged, or is no .xlsx or .ods workbook")
        ) from None


def _check_size(packed: zipfile.ZipFile, source: str) -> None:
    """The reader allocates every cell up to the furthest, so that one is looked for first."""
    if sum(part.file_size for part in packed.infolist()) > limits.UNPACKED_BYTES:
        reason = Message(
            "unpacked, it is past the limit of {most:,} bytes", most=limits.UNPACKED_BYTES
        )
        raise file_refusal(source, reason)
    for name in packed.namelist():
        xml = packed.read(name)
        _check_xlsx_cells(xml, source)
        if b"-repeated" in xml:
            _check_ods_repeats(xml, source)


def _check_xlsx_cells(xml: bytes, source: str) -> None:
    last_column = column_name(limits.SHEET_COLUMNS - 1).encode()
    for cell in _FILLED_CELL.finditer(xml):
        column, row = cell.groups()
        if len(row) > 9 or int(row) > limits.SHEET_ROWS:
            raise file_refusal(source, _TOO_MANY_ROWS)
        if (len(column), column) > (len(last_column), last_column):
            raise file_refusal(source, _TOO_MANY_COLUMNS)


def _check_ods_repeats(xml: bytes, source: str) -> None:
    for table in xml.split(b"</table:table>"):
        if _repeats(_REPEATED_ROWS, table) > limits.SHEET_ROWS:
            raise file_refusal(source, _TOO_MANY_ROWS)
    for row in xml.split(b"<table:table-row"):
        if _repeats(_REPEATED_COLUMNS, row) > limits.SHEET_COLUMNS:
            raise file_refusal(source, _TOO_MANY_COLUMNS)


def _repeats(pattern: re.Pattern[bytes], xml: bytes) -> int:
    """Up to the last filled cell, since editors repeat empty ones to the end of the sheet."""
    filled = xml[: xml.rfind(b"value-type=") + 1]
    return sum(int(number[:9]) for number in pattern.findall(filled))


def column_name(index: int) -> str:
    """A for 0, AA for 26."""
    letter = chr(ord("A") + index % 26)
    if index < 26:
        return letter
    return column_name(index // 26 - 1) + letter


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    if isinstance(cell, date):
        return cell.isoformat()
    return tidy(without_marks(str(cell)))
