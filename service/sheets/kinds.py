"""Tells results from what only looks like them: rankings, seating plans, tablelog's own output."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path

from tablelog.domain.errors import SheetError, UnreadableError
from tablelog.domain.text.normalising import decode, fold
from tablelog.service.files.text_files import read_bytes
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.cells import ZIP, sheets_in
from tablelog.service.sheets.columns import (
    DATE,
    PLACE,
    PLAYER,
    SCORE,
    STAGE,
    TABLE,
    columns_of,
    likeliest_header,
    words_of,
)
from tablelog.service.sheets.delimited import first_rows
from tablelog.service.sheets.grid import Sheet, is_number
from tablelog.service.sheets.own_headings import heads_standings
from tablelog.service.sheets.words import (
    is_sum_label,
    names_a_ranking,
    names_a_round,
    names_a_seating_plan,
)

# How the header begins in what `rows` writes.
_ROWS = ["source", "id", "game", "tournament"]


def holds_results(data: bytes) -> bool:
    """Whether or not every row can be read, and every heading is known."""
    sheets = _sheets(data)
    headers = [
        row for sheet in sheets for row in sheet.rows if columns_of(row) or heads_standings(row)
    ]
    if headers:
        return any(row[:4] != _ROWS and not heads_standings(row) for row in headers)
    return any(
        likeliest_header(sheet.rows) and sheet.rows[0][:4] != _ROWS
        for sheet in sheets
        if len(sheet.rows) > 2
    )


def is_table_of_standings(path: Path) -> bool:
    try:
        data = read_bytes(path)
    except OSError:
        return False
    rows = (row for sheet in _sheets(data) for row in sheet.rows)
    return any(map(heads_standings, rows)) and not holds_results(data)


def _sheets(data: bytes) -> list[Sheet]:
    """Of a text that is refused, its first rows."""
    try:
        return sheets_in(data, "")
    except SheetError:
        if data.startswith(ZIP):
            return []
    try:
        return [Sheet("", first_rows(decode(data, "")))]
    except UnreadableError:
        return []


def is_own_standings(block: Block) -> bool:
    return heads_standings(block.columns.headings)


def is_ranking(block: Block) -> bool:
    """A list of players with what they have won so far, and with no table."""
    columns = block.columns
    if is_own_standings(block):
        return True
    if columns.has_row_per_table or columns.index_of(TABLE) is not None:
        return False
    names = [fold(name) for name in block.column(columns.index_of(PLAYER)) if name]
    if len(set(names)) < len(names):
        return False
    if names_a_ranking(block.title) or names_a_ranking(block.sheet.name):
        return True
    if names_a_round(block.title) or names_a_round(block.sheet.name):
        return False
    if columns.index_of(STAGE) is not None or columns.index_of(DATE) is not None:
        return False
    if columns.index_of(PLACE) is not None:
        return _is_one_order(block)
    return any(is_sum_label(words_of(heading)) for heading in columns.headings)


def _is_one_order(block: Block) -> bool:
    """Whether the ranks run through all rows, and do not begin again as at a next table."""
    ranks = block.column(block.columns.index_of(PLACE))
    scores = block.column(block.columns.index_of(SCORE))
    ranked = sorted(
        (_number(rank), -_number(score))
        for rank, score in zip(ranks, scores, strict=True)
        if is_number(rank)
    )
    if block.columns.index_of(SCORE) is None:
        return sum(rank == 1 for rank, _ in ranked) * 5 <= len(ranked) + 4
    return all(
        one[1] == other[1] if one[0] == other[0] else one[1] <= other[1]
        for one, other in pairwise(ranked)
    )


def _number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\u2212", "-")) if is_number(cell) else 0


def is_seating_plan(block: Block) -> bool:
    """Its `Platz` is a seat."""
    if block.columns.has(SCORE) or block.columns.is_stated(PLACE):
        return False
    return names_a_seating_plan(block.title) or names_a_seating_plan(block.sheet.name)
