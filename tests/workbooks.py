"""Small workbooks, as spreadsheet programs and libraries save them."""

import io
import zipfile
from datetime import datetime, time
from typing import NamedTuple

import xlsxwriter


class Formula(NamedTuple):
    text: str
    value: object = None  # None if it was never calculated


class Formatted(NamedTuple):
    number: float
    format: str


def xlsx(sheets, change=lambda book: None):
    """`sheets` has the rows by each sheet's name."""
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    sheet.write(down, across, *_arguments(book, cell))
        change(book)
    return data.getvalue()


def _arguments(book, cell):
    if isinstance(cell, Formula):
        return cell.text, None, cell.value or 0
    if isinstance(cell, Formatted):
        return cell.number, book.add_format({"num_format": cell.format})
    if isinstance(cell, datetime | time):
        return cell, book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
    return (cell,)


def zipped(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return data.getvalue()


def with_replaced(data, old, new):
    packed = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: packed.read(name).decode() for name in packed.namelist()}
    assert any(old in part for part in parts.values())
    return zipped(**{name: part.replace(old, new) for name, part in parts.items()})


def ods(sheets, hidden=(), row_attributes=lambda number: ""):
    content = (
        '<office:document-content><office:automatic-styles><style:style style:name="hidden" '
        'style:family="table"><style:table-properties table:display="false"/></style:style>'
        "</office:automatic-styles><office:spreadsheet>"
    )
    for name, rows in sheets.items():
        style = ' table:style-name="hidden"' if name in hidden else ""
        content += f'<table:table table:name="{name}"{style}>'
        for number, row in enumerate(rows, 1):
            content += f"<table:table-row {row_attributes(number)}>{''.join(map(_ods_cell, row))}"
            content += '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        content += "</table:table>"
    return zipped(
        mimetype="application/vnd.oasis.opendocument.spreadsheet",
        **{
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"{content}</office:spreadsheet></office:document-content>",
        },
    )


def _ods_cell(cell):
    formula = ""
    if isinstance(cell, Formula):
        formula, cell = f'table:formula="of:{cell.text}"', cell.value
    if cell is None or cell == "":
        return f"<table:table-cell {formula}/>"
    if isinstance(cell, datetime):
        value = f'office:value-type="date" office:date-value="{cell.isoformat()}"'
    elif isinstance(cell, time):
        value = f'office:value-type="time" office:time-value="{cell:PT%HH%MM%SS}"'
    elif not isinstance(cell, str):
        value = f'office:value-type="float" office:value="{cell}"'
    elif formula and cell.startswith(("#", "Err:")):
        value = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    else:
        value = 'office:value-type="string"'
    return f"<table:table-cell {formula} {value}><text:p>{cell}</text:p></table:table-cell>"
