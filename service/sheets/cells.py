"""A file's sheets as rows of text. What is past a limit is refused before it is unpacked."""

from __future__ import annotations

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import SheetError, UnreadableError
from tablelog.domain.text.typed import decode, tidy, without_marks
from tablelog.service.sheets.columns import columns_of

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_HEADER_WITHIN = 50  # rows
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]{0,200}?\br="([A-Z]+)([0-9]+)"[^<>]{0,200}?(?<!/)>')
_REPEATED = {
    "rows": (b"</table:table>", re.compile(rb'number-rows-repeated="([0-9]+)"')),
    "columns": (b"<table:table-row", re.compile(rb'cell [^<>]{0,400}?columns-repeated="([0-9]+)"')),
}
_MOST = {"rows": limits.SHEET_ROWS, "columns": limits.SHEET_COLUMNS}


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
        raise _refusal(source, f"it is larger than the limit of {limits.FILE_BYTES:,} bytes")
    if data.startswith(_OLD_EXCEL):
        raise _refusal(source, "it has a password or is an old .xls; save it as a plain .xlsx")
    sheets = list(_of_workbook(data, source)) if data.startswith(_ZIP) else [_of_text(data, source)]
    if sum(len(sheet.rows) for sheet in sheets) > limits.SHEET_ROWS:
        raise _too_many(source, "rows")
    return sheets


def _refusal(source: str, reason: str) -> SheetError:
    return SheetError([("the file", reason)], source)


def _too_many(source: str, what: str) -> SheetError:
    return _refusal(source, f"it has more than the limit of {_MOST[what]:,} {what}")


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return ([_text(cell) for cell in row[: limits.SHEET_COLUMNS]] for row in read)


def _delimiter(text: str) -> str | None:
    """The one by which some row is a header."""
    try:
        tried = ((d, islice(_rows(text[:50_000], d), _HEADER_WITHIN)) for d in ",;\t")
        return next((delimiter for delimiter, rows in tried if any(map(columns_of, rows))), None)
    except csv.Error:
        return None


def _of_text(data: bytes, source: str) -> Sheet:
    try:
        text = decode(data, source)
        return Sheet("", list(islice(_rows(text, _delimiter(text) or ","), limits.SHEET_ROWS + 1)))
    except UnreadableError as error:
        raise _refusal(source, error.problems[0].message) from None
    except csv.Error:
        raise _refusal(
            source, "a quotation mark is not closed, or a cell is far too long"
        ) from None


def _of_workbook(data: bytes, source: str) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)), source)
        book, rows = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
        for name in book.sheet_names:
            cells = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            if (rows := rows + len(cells)) > limits.SHEET_ROWS:
                raise _too_many(source, "rows")
            yield Sheet(name, [[_text(cell) for cell in row] for row in cells])
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise _refusal(source, "it is damaged, or is no .xlsx or .ods workbook") from None


def _check_size(packed: zipfile.ZipFile, source: str) -> None:
    """The reader makes room for every cell up to the furthest, so that is looked for first."""
    if sum(part.file_size for part in packed.infolist()) > limits.UNPACKED_BYTES:
        raise _refusal(source, f"unpacked, it is past the limit of {limits.UNPACKED_BYTES:,} bytes")
    for xml in (packed.read(name) for name in packed.namelist()):
        for cell in _FILLED_CELL.finditer(xml):
            if len(cell[2]) > 9 or int(cell[2]) > limits.SHEET_ROWS:
                raise _too_many(source, "rows")
            if (len(cell[1]), cell[1].decode()) > (2, column_name(limits.SHEET_COLUMNS - 1)):
                raise _too_many(source, "columns")
        for what, (bound, repeats) in _REPEATED.items() if b"-repeated" in xml else ():
            filled = (part[: part.rfind(b"value-type=") + 1] for part in xml.split(bound))
            if any(sum(int(n[:9]) for n in repeats.findall(part)) > _MOST[what] for part in filled):
                raise _too_many(source, what)


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    return tidy(without_marks(str(cell)))
