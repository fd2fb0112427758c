"""What calamine does not tell of a workbook: error values, uncalculated formulas, hidden rows.

It also allocates every cell up to the furthest, so the limits are checked here, before it runs.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from tablelog.domain import limits
from tablelog.domain.errors import TablelogError
from tablelog.service.sheets.grid import (
    COLUMN_INDEXES,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    UNCALCULATED,
    is_error_value,
)

_SOME_ERROR = "#VALUE!"
_LONGEST_DURATION = 999_999_999  # days


@dataclass
class Markup:
    """Of one sheet. Rows count from 1, and columns from 0."""

    cells: dict[tuple[int, int], str | float] = field(default_factory=dict)  # overrule calamine's
    hidden_rows: set[int] = field(default_factory=set)
    has_huge_number: bool = False
    last_row: int = 0  # of those that are filled; noted for .ods alone


class _Element(NamedTuple):
    tag: str  # like the attributes, without its prefix
    attributes: dict[str, str]
    texts: list[str]  # up to the next element


def markup_by_sheet(packed: ZipFile) -> dict[str, Markup]:
    """Raises `TablelogError` past a limit."""
    if "content.xml" in packed.namelist():
        return _of_ods(_elements(packed, "content.xml"))
    paths = {
        element.attributes["Id"]: posixpath.join("xl", element.attributes["Target"]).lstrip("/")
        for element in _elements(packed, "xl/_rels/workbook.xml.rels")
        if element.tag == "Relationship"
    }
    book = list(_elements(packed, "xl/workbook.xml"))
    awaits_calculation = any(_is_true(each.attributes.get("fullCalcOnLoad")) for each in book)
    sheets = [element.attributes for element in book if element.tag == "sheet"]
    if len({paths[sheet["id"]] for sheet in sheets}) < len(sheets):
        raise ValueError("two sheets are one part")
    return {
        sheet["name"]: _of_xlsx(_elements(packed, paths[sheet["id"]]), awaits_calculation)
        for sheet in sheets
    }


def _of_xlsx(elements: Iterator[_Element], awaits_calculation: bool) -> Markup:
    markup = Markup()
    row, column, kind, previous, is_filtered = 0, -1, "n", "", False
    for tag, attributes, texts in elements:
        if tag == "c":
            kind, column = attributes.get("t", "n"), column + 1
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                row = int(reference[len(letters) :])
                column = COLUMN_INDEXES.get(letters.upper(), limits.SHEET_COLUMNS)
        elif tag == "v" and previous in ("c", "f"):
            _check_limits(row, column)
            _note_xlsx_value(
                markup, (row, column), kind, "".join(texts).strip(), awaits_calculation
            )
        elif tag == "is":
            _check_limits(row, column)
            markup.cells.pop((row, column), None)
        elif tag == "f" and previous == "c":  # a list of choices has formulas too
            _check_limits(row, column)
            markup.cells[row, column] = UNCALCULATED  # until its value follows
        elif tag == "row":
            row, column = int(attributes.get("r", row + 1)), -1
            if _is_true(attributes.get("hidden")) and row <= limits.SHEET_ROWS:
                markup.hidden_rows.add(row)
        elif tag == "filterColumn":
            is_filtered = True
        previous = tag
    if is_filtered:
        markup.hidden_rows.clear()
    return markup


def _note_xlsx_value(
    markup: Markup, cell: tuple[int, int], kind: str, value: str, awaits_calculation: bool
) -> None:
    # Programs that write formulas give them no value, or 0, and ask Excel to calculate.
    is_stand_in = kind == "n" and (not value or (value == "0" and awaits_calculation))
    if not is_stand_in:
        markup.cells.pop(cell, None)
    if kind == "e":
        markup.cells[cell] = value if is_error_value(value) else _SOME_ERROR
    elif is_huge(value):
        markup.cells[cell] = float(value) if kind == "n" else value
        markup.has_huge_number = True


def is_huge(value: str | bytes) -> bool:
    """calamine crashes on such a number if its cell is formatted as a time."""
    try:
        return abs(float(value)) > _LONGEST_DURATION
    except ValueError:
        return False


def _of_ods(elements: Iterator[_Element]) -> dict[str, Markup]:
    sheets: dict[str, Markup] = {}
    markup, rows, columns = Markup(), range(1, 1), range(0)
    is_hidden, may_be_error, earlier_rows = False, False, 0
    for tag, attributes, texts in elements:
        if tag == "table":
            earlier_rows += markup.last_row
            markup = sheets[attributes.get("name", "")] = Markup()
            rows = range(1, 1)
        elif tag == "table-row":
            rows, columns = _after(rows, attributes.get("number-rows-repeated")), range(0)
            is_hidden = attributes.get("visibility") == "collapse"
        elif tag in ("table-cell", "covered-table-cell"):
            columns = _after(columns, attributes.get("number-columns-repeated"))
            may_be_error = "formula" in attributes or attributes.get("value-type") == "error"
            if "formula" not in attributes and "value-type" not in attributes:
                continue  # editors repeat empty cells to the end of the sheet
            _check_limits(earlier_rows + rows[-1], columns[-1])
            markup.last_row = rows[-1]
            if is_hidden:
                markup.hidden_rows.update(rows)
                is_hidden = False  # once for a row is enough
            if attributes.get("value-type") == "error":
                _fill(markup, rows, columns, _SOME_ERROR)
            elif "value-type" not in attributes:
                _fill(markup, rows, columns, UNCALCULATED)
        elif tag == "p" and may_be_error:
            shown, may_be_error = "".join(texts).strip(), False
            if is_error_value(shown):
                _fill(markup, rows, columns, shown)
            elif not shown and markup.cells.get((rows[0], columns[0])) == UNCALCULATED:
                _fill(markup, rows, columns, "")  # its result is the empty text
    return sheets


def _after(previous: range, repeated: str | None) -> range:
    return range(previous.stop, previous.stop + max(int(repeated or 1), 1))


def _fill(markup: Markup, rows: range, columns: range, text: str) -> None:
    """Of repeated rows the first is enough, since it is refused if such a cell matters."""
    markup.cells.update(((rows[0], column), text) for column in columns)


def _check_limits(row: int, column: int) -> None:
    if row > limits.SHEET_ROWS:
        raise TablelogError(TOO_MANY_ROWS)
    if column >= limits.SHEET_COLUMNS:
        raise TablelogError(TOO_MANY_COLUMNS)


def _is_true(value: str | None) -> bool:
    return value in ("1", "true")


def _elements(packed: ZipFile, path: str) -> Iterator[_Element]:
    """In the order of their start tags, without building a tree."""
    found: list[_Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if attributes:
            attributes = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        found.append(_Element(tag.rpartition(":")[2], attributes, []))

    def refuse_entity(*_: object) -> None:
        raise ValueError("a workbook declares no entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: found[-1].texts.append(text)
    parser.EntityDeclHandler = refuse_entity
    names = {name.lower().replace("\\", "/"): name for name in packed.namelist()}
    with packed.open(names[path.lower().replace("xl/xl/", "xl/")]) as file:
        while chunk := file.read(1 << 16):
            parser.Parse(chunk)
            yield from found[:-1]  # the last one's text may go on in the next chunk
            del found[:-1]
    yield from found
