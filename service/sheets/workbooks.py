"""The sheets of an .xlsx or .ods file."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from tablelog.domain import limits
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.service.sheets.grid import TOO_MANY_ROWS, Sheet, cell_text, file_refusal
from tablelog.service.sheets.markup import Markup, is_huge, markup_by_sheet

_BAD_ZIP = (BadZipFile, zlib.error, RuntimeError, EOFError, OSError)
_BAD_XML = (ExpatError, LookupError, ValueError, OverflowError)
_VALUE = re.compile(rb"(?<=[<:]v>)[^<]+")


def sheets_of_workbook(data: bytes, source: str) -> list[Sheet]:
    from python_calamine import CalamineError

    try:
        return list(_sheets(data))
    except TablelogError as error:
        raise file_refusal(source, error.message) from None
    except (CalamineError, *_BAD_ZIP, *_BAD_XML):
        raise file_refusal(
            source, Message("it is damaged, or is no .xlsx or .ods workbook")
        ) from None


def _sheets(data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    packed = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in packed.infolist()) > limits.UNPACKED_BYTES:
        raise TablelogError(
            Message("unpacked, it is past the limit of {most:,} bytes", most=limits.UNPACKED_BYTES)
        )
    markups = markup_by_sheet(packed)
    if any(markup.has_huge_number for markup in markups.values()):
        data = _without_huge_numbers(packed)
    book, row_count = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        markup = markups[about.name]
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        rows = _rows(sheet.to_python(skip_empty_area=False), markup)
        row_count += len(rows)
        if row_count > limits.SHEET_ROWS:
            raise TablelogError(TOO_MANY_ROWS)
        yield Sheet(about.name, rows, about.visible != SheetVisibleEnum.Visible, markup.hidden_rows)


def _rows(values: Sequence[Sequence[object]], markup: Markup) -> list[list[str]]:
    rows = [[cell_text(cell) for cell in row] for row in values]
    for (number, column), cell in markup.cells.items():
        rows.extend([] for _ in range(number - len(rows)))
        row = rows[number - 1]
        row.extend("" for _ in range(column + 1 - len(row)))
        row[column] = cell_text(cell)
    return rows


def _without_huge_numbers(packed: ZipFile) -> bytes:
    """A copy that calamine can read. The markup has kept the numbers."""
    with ZipFile(copy := io.BytesIO(), "w") as repacked:
        for name in dict.fromkeys(packed.namelist()):
            part = _VALUE.sub(lambda v: b"0" if is_huge(v[0]) else v[0], packed.read(name))
            repacked.writestr(name, part)
    return copy.getvalue()
