"""The standings as a CSV file and as a workbook."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from fractions import Fraction

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import printable
from tablelog.domain.tournament.points import decimal
from tablelog.projections.standings.table import Standings
from tablelog.replays.pages.standings import sections_of, ties_section

# Where a spreadsheet would begin a formula. In some languages it splits cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")

Cell = str | int | Fraction


def escape_formulas(text: str) -> str:
    """Keeps a spreadsheet from running a CSV cell."""
    return _FORMULA.sub(r"\1'", printable(text))


def standings_csv(table: Standings) -> bytes:
    """With a BOM, for accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in _rows(table))
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape_formulas(cell)
    return decimal(Fraction(cell), 6)  # 10/3 would be taken for a date


def standings_xlsx(table: Standings) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})
        rounded = book.add_format({"num_format": "0.00"})
        sheet = book.add_worksheet("Standings")
        for down, row in enumerate(_rows(table)):
            for across, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(down, across, printable(cell), text if down else bold)
                else:
                    sheet.write_number(down, across, float(cell), rounded if cell % 1 else None)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        notes = book.add_worksheet("Notes")
        for down, line in enumerate(_notes(table)):
            notes.write_string(down, 0, printable(line), text)
    return file.getvalue()


def _rows(table: Standings) -> Iterator[list[Cell]]:
    """The headings come first. They are keys that scripts read, so they are not translated."""
    headings: list[Cell] = ["rank", "player", "points", "games"]
    if table.rows:
        headings.extend(table.rows[0].tie_breaks)
    yield [*headings, "decided_by", "provisional", "not_counted", "status", "cut"]
    for row in table.rows:
        yield [
            row.rank,
            row.player,
            row.points,
            len(row.games),
            *row.tie_breaks.values(),
            row.decided_by or "",
            "yes" if row.provisional else "no",
            ", ".join(f"{game.source} ({game.reason})" for game in table.missed_by(row.player)),
            table.tournament.status(row.player) or "",
            table.cut.sides.get(row.player, ""),
        ]


def _notes(table: Standings) -> Iterator[Message]:
    yield table.title
    yield from table.alerts
    yield from ties_section(table).lines
    for section in sections_of(table):
        for line in section.lines:
            yield Message("{heading}: {line}", heading=section.heading, line=line)
