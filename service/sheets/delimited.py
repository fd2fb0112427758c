"""The rows of a .csv, a .tsv or pasted text. A quotation mark never swallows one."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from tablelog.domain import limits
from tablelog.domain.errors import SheetError
from tablelog.domain.messages import Message
from tablelog.domain.notation.lenient.header_lines import players_line
from tablelog.domain.text.normalising import split_lines
from tablelog.service.sheets.columns import HEADER_WITHIN, SCORE, columns_of, meaning_of
from tablelog.service.sheets.grid import (
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    Sheet,
    cell_text,
    file_refusal,
    is_number,
    row_location,
)

_DELIMITERS = ",;\t"
_SAMPLE_CHARACTERS = 50_000


def is_delimited(text: str) -> bool:
    """Whether the text is a sheet, even one with unknown headings, and so is no record."""
    delimiter = _delimiter(text)
    rows = first_rows(text, delimiter)
    headers = [columns for row in rows if (columns := columns_of(row))]
    if any(columns.has(SCORE) for columns in headers):
        return True
    if _names_its_players(text, delimiter):
        return False
    with_numbers = sum(len(row) > 2 and any(map(is_number, row)) for row in rows)
    return bool(headers) or with_numbers > (len(rows) - 1) // 3 >= 0


def _names_its_players(text: str, delimiter: str) -> bool:
    """As a record does. A header row that begins with `Spieler` looks much the same."""
    lines = split_lines(text[:_SAMPLE_CHARACTERS])
    found = players_line(lines)
    if found is None:
        return False
    first_cell = lines[found[0]].partition(delimiter)[0]
    return ":" in first_cell or (len(first_cell.split()) > 1 and not meaning_of(first_cell))


def first_rows(text: str, delimiter: str = "") -> list[list[str]]:
    """The filled rows in which a header is looked for. Nothing is refused."""
    lines = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
    reader = csv.reader(lines, delimiter=delimiter or _delimiter(text), skipinitialspace=True)
    rows = (list(map(cell_text, row)) for row in reader)
    return list(islice(filter(any, rows), HEADER_WITHIN))


def _delimiter(text: str) -> str:
    """The one with which some row reads as a header, or else that which most lines hold."""
    for delimiter in _DELIMITERS:
        if any(map(columns_of, first_rows(text, delimiter))):
            return delimiter
    lines = text[:_SAMPLE_CHARACTERS].splitlines()
    # Commas come last, since names and decimal numbers hold them too.
    return max("\t;,", key=lambda delimiter: sum(line.count(delimiter) > 1 for line in lines))


def sheet_of_text(text: str, source: str) -> Sheet:
    rows: list[list[str]] = []
    for cells in _records(text, _delimiter(text)):
        if cells is None:
            reason = Message(
                "a quotation mark is not closed, and would swallow the cells after it; remove it"
            )
            raise SheetError([(row_location("", len(rows) + 1), reason)], source)
        if any(cell.strip() for cell in cells[limits.SHEET_COLUMNS :]):
            raise file_refusal(source, TOO_MANY_COLUMNS)
        if len(rows) == limits.SHEET_ROWS:
            raise file_refusal(source, TOO_MANY_ROWS)
        if any(len(cell) > _SAMPLE_CHARACTERS for cell in cells):
            reason = Message("a cell is far too long")
            raise SheetError([(row_location("", len(rows) + 1), reason)], source)
        rows.append([cell_text(cell) for cell in cells[: limits.SHEET_COLUMNS]])
    return Sheet("", rows)


def _records(text: str, delimiter: str) -> Iterator[list[str] | None]:
    """None for a row whose quotation marks cannot be made sense of."""
    lines = io.StringIO(text, newline="").readlines()
    ditto = re.compile(f'(?<![^{delimiter}]) *(-?)"(-?) *(?![^{delimiter}\r\n])')
    start = 0
    while start < len(lines):
        cells, length = _record_at(lines, start, delimiter)
        if cells is None and ditto.search(lines[start]):
            quoted = ditto.sub('""""', lines[start])
            cells, length = _record_at([quoted, '"'], 0, delimiter)
            cells = cells if length == 1 else None
        yield cells
        start += length


def _record_at(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str] | None, int]:
    """Its cells, and how many lines it takes. A quoted cell may hold line breaks."""
    following = (lines[index] for index in range(start, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        cells = next(reader)
        if '"' not in lines[start]:
            return cells, 1
        taken = lines[start : start + reader.line_num]
        if len(taken) > 1:
            next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
        if not any(_has_swallowed_cells(cell, delimiter) for cell in cells):
            return cells, len(taken)
    return None, 1


def _has_swallowed_cells(cell: str, delimiter: str) -> bool:
    """Whether it runs from one ditto mark to the next, or has a line that reads like a row."""
    ends = (delimiter, "\r", "\n")
    if cell.strip(" ").startswith(ends) and cell.strip(" ").endswith(ends):
        return True
    lines = re.split("[\r\n]", cell)
    if len(lines) == 1:
        return False
    rows = [[part.strip() for part in line.split(delimiter)] for line in lines]
    if len(rows[0]) > 2 and any(map(is_number, rows[0])):
        return True
    return any(len(row) > 2 or (len(row) > 1 and any(map(is_number, row))) for row in rows[1:])
