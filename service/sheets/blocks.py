"""Splits a sheet into blocks: a header row, and the rows below it."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.service.sheets.cells import Sheet, column_name
from tablelog.service.sheets.columns import Columns, columns_of

Heading = tuple[str, int]  # a column's meaning and seat


class Block(NamedTuple):
    sheet: str
    title: str  # a row with one cell, just above the header
    header_row: int
    columns: Columns
    rows: list[tuple[int, list[str]]]  # each with its number

    def cells(self, row: list[str]) -> dict[Heading, str]:
        """For a block in which no two columns have one meaning."""
        return {
            heading: row[index] if index < len(row) else ""
            for heading, (index,) in self.columns.indexes.items()
        }

    def row_location(self, number: int) -> Message:
        if self.sheet:
            return Message("sheet '{sheet}', row {number}", sheet=self.sheet, number=number)
        return Message("row {number}", number=number)

    def cell_location(self, number: int, heading: Heading) -> Message:
        column = column_name(self.columns.indexes[heading][0])
        return Message("{row}, column {column}", row=self.row_location(number), column=column)


def blocks_of(sheet: Sheet) -> list[Block]:
    blocks: list[Block] = []
    title = ""
    for number, row in enumerate(sheet.rows, 1):
        filled = [cell for cell in row if cell]
        if not filled:
            continue
        if len(filled) > 1 and (columns := columns_of(row)):
            if blocks and title:
                blocks[-1].rows.pop()  # it was the title of this block
            # A header that is only repeated, as on a new page, begins nothing new.
            if not blocks or title or columns != blocks[-1].columns:
                blocks.append(Block(sheet.name, title, number, columns, []))
        elif blocks:
            blocks[-1].rows.append((number, row))
        title = filled[0] if len(filled) == 1 else ""
    return blocks
