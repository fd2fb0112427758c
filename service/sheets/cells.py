"""Tells a spreadsheet from other input, and opens it."""

from __future__ import annotations

from tablelog.domain import limits
from tablelog.domain.errors import UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import decode
from tablelog.service.sheets.delimited import is_delimited, sheet_of_text
from tablelog.service.sheets.grid import Sheet, file_refusal
from tablelog.service.sheets.workbooks import sheets_of_workbook

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"


def is_sheet(data: bytes, name: str) -> bool:
    """Pasted text has no name, and is known by its header or its shape."""
    if name.lower().endswith(SUFFIXES) or data.startswith((ZIP, _OLD_EXCEL)):
        return True
    return not name and is_delimited(decode(data, name))


def sheets_in(data: bytes, source: str) -> list[Sheet]:
    if len(data) > limits.FILE_BYTES:
        raise file_refusal(
            source, Message("it is larger than the limit of {most:,} bytes", most=limits.FILE_BYTES)
        )
    if data.startswith(_OLD_EXCEL):
        raise file_refusal(
            source, Message("it has a password or is an old .xls; save it as a plain .xlsx")
        )
    if data.startswith(ZIP):
        return sheets_of_workbook(data, source)
    try:
        text = decode(data, source)
    except UnreadableError as error:
        raise file_refusal(source, error.problems[0].message) from None
    return [sheet_of_text(text, source)]
