"""Tells a sheet of results from the tables that tablelog writes, which name players too."""

from __future__ import annotations

from pathlib import Path

from tablelog.domain.errors import SheetError
from tablelog.service.files.text_files import read_bytes
from tablelog.service.sheets.cells import Sheet, sheets_in
from tablelog.service.sheets.columns import columns_of

# How the first row begins in what `standings` and `rows` write.
_STANDINGS = ["rank", "player", "points", "games"]
_ROWS = ["source", "id", "game", "tournament"]


def holds_results(data: bytes) -> bool:
    """Whether or not every row can be read."""
    by_hand = (sheet for sheet in _sheets(data) if _heading(sheet) not in (_STANDINGS, _ROWS))
    return any(columns_of(row) for sheet in by_hand for row in sheet.rows)


def is_table_of_standings(path: Path) -> bool:
    try:
        data = read_bytes(path)
    except OSError:
        return False
    return _STANDINGS in map(_heading, _sheets(data)) and not holds_results(data)


def _sheets(data: bytes) -> list[Sheet]:
    try:
        return sheets_in(data, "")
    except SheetError:
        return []


def _heading(sheet: Sheet) -> list[str]:
    return sheet.rows[0][:4] if sheet.rows else []
