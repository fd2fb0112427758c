"""Splits a sheet into blocks: a header row, and the rows below it."""

from __future__ import annotations

from dataclasses import dataclass, field

from tablelog.domain.messages import Message
from tablelog.service.sheets.columns import PLACE, TABLE, Columns, likeliest_header
from tablelog.service.sheets.grid import Sheet, column_name, is_error_value, row_location
from tablelog.service.sheets.statements import Statements
from tablelog.service.sheets.words import place_in, table_in


@dataclass(eq=False)
class Block:
    sheet: Sheet
    title: str  # a row with one cell, just above the header
    header_row: int  # 0 if it has none, and the user has named its columns by their letters
    columns: Columns
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # each with its number

    @property
    def location(self) -> Message:
        return self.row_location(self.header_row or 1)

    @property
    def titled_table(self) -> tuple[str, str] | None:
        """For a block that has no column for its table: that table, and the rest of its title."""
        if self.columns.has_row_per_table or self.columns.has(TABLE):
            return None
        return table_in(self.title)

    def row_location(self, number: int) -> Message:
        return row_location(self.sheet.name, number)

    def cell_location(self, number: int, index: int | None) -> Message:
        row = self.row_location(number)
        if index is None:
            return row
        return Message("{row}, column {column}", row=row, column=column_name(index))

    def heading(self, index: int) -> str:
        return cell_at(self.columns.headings, index) or column_name(index)

    def column(self, index: int | None) -> list[str]:
        return [cell_at(row, index) for _, row in self.rows]


def cell_at(row: list[str], index: int | None) -> str:
    return row[index] if index is not None and index < len(row) else ""


def blocks_of(sheet: Sheet, statements: Statements) -> list[Block]:
    blocks: list[Block] = []
    likeliest = likeliest_header(sheet.rows)
    likeliest_row = sheet.rows[likeliest - 1] if likeliest else None
    if likeliest == 0 and (columns := statements.header([], is_likeliest=True)):
        blocks.append(Block(sheet, "", 0, columns))
    title = ""
    for number, row in enumerate(sheet.rows, 1):
        filled = [cell for cell in row if cell]
        if not filled:
            continue
        columns = statements.header(row, is_likeliest=row == likeliest_row)
        if columns and len(filled) > 1:
            if blocks and title:
                blocks[-1].rows.pop()  # it was the title of this block
            # A header that is only repeated, as on a new page, begins nothing new.
            if not blocks or title or not _is_same_header(columns, blocks[-1].columns):
                blocks.append(Block(sheet, title, number, columns))
        elif blocks:
            blocks[-1].rows.append((number, row))
        title = filled[0] if len(filled) == 1 else ""
    for block in blocks:
        _drop_venues(block)
    return blocks if any(block.columns.names_results for block in blocks) else []


def _drop_venues(block: Block) -> None:
    """A `place` that holds only words, such as a town, is no result."""
    columns = block.columns
    for meaning, (index, *_) in list(columns.indexes.items()):
        if meaning.kind != PLACE or index in columns.stated:
            continue
        cells = [cell for cell in block.column(index) if cell]
        if cells and not any(place_in(cell) or is_error_value(cell) for cell in cells):
            del columns.indexes[meaning]


def _is_same_header(one: Columns, other: Columns) -> bool:
    unused = [[each.headings[index] for index in each.unused] for each in (one, other)]
    return one.indexes == other.indexes and unused[0] == unused[1]


def unknown_block(sheet: Sheet, statements: Statements) -> Block | None:
    """What seems to be results, though its headings do not say so."""
    number = likeliest_header(sheet.rows)
    if number is None:
        return None
    columns = statements.columns_in(sheet.rows[number - 1] if number else [])
    return Block(sheet, "", number, columns, list(enumerate(sheet.rows, 1))[number:])
