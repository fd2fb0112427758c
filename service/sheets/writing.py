"""The standings as a CSV file and as a workbook."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tablelog.domain.languages import reader_language, shown
from tablelog.domain.messages import ENGLISH, Message, in_context, listed, plural
from tablelog.domain.text.normalising import printable
from tablelog.domain.tournament.points import decimal
from tablelog.projections.standings.by_tournament import Tables
from tablelog.projections.standings.table import Standings
from tablelog.replays.audit.decisions import local_time
from tablelog.replays.pages.made import made_on, now
from tablelog.replays.pages.standings import (
    sections_of,
    ties_section,
    unplaced_section,
    why_not_ranked,
)
from tablelog.service.sheets.own_headings import FIRST_COLUMNS, WORDS

# Where a spreadsheet would begin a formula, by the file's delimiter. One that is set to another
# language splits the cells at the other sign.
_FORMULAS = {
    delimiter: re.compile(rf"(^|{other})(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")
    for delimiter, other in ((",", ";"), (";", "[,;]"))
}
# Excel's limits on the name of a worksheet.
_NOT_IN_A_SHEET_NAME = re.compile(r"[\[\]:*?/\\]")
_SHEET_NAME_LENGTH = 31  # in UTF-16
_RESERVED_BY_EXCEL = "History"
_READ_FIRST, _NOTES = Message("Read first"), Message(in_context("worksheet", "Notes"))

Cell = str | int | Fraction


def escape_formulas(text: str, delimiter: str = ",") -> str:
    """Keeps a spreadsheet from running a CSV cell."""
    return _FORMULAS[delimiter].sub(r"\1'", printable(text))


def standings_csv(found: Tables) -> bytes:
    """With a BOM, for accents. Where the decimal sign is a comma, Excel expects semicolons."""
    text = io.StringIO()
    delimiter = ";" if "," in shown(decimal(Fraction(1, 2))) else ","
    rows = ([_csv_cell(cell, delimiter) for cell in row] for row in _rows(found.tables, now()))
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell, delimiter: str) -> str:
    if isinstance(cell, str):
        return escape_formulas(shown(cell), delimiter)
    return shown(decimal(Fraction(cell), 6))  # 10/3 would be taken for a date


def standings_xlsx(found: Tables) -> bytes:
    """A table begins with its headings, by which it is told from a sheet of results. So the games
    that are left out have a worksheet of their own, at which the workbook opens."""
    from xlsxwriter import Workbook

    file, made_at = io.BytesIO(), now()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})
        rounded = book.add_format({"num_format": "0.00"})
        wrapped = book.add_format({"num_format": "@", "text_wrap": True})
        if omissions := list(_omissions(found)):
            sheet = book.add_worksheet(_text(_READ_FIRST))
            sheet.set_column(0, 0, 100)
            for down, line in enumerate(omissions):
                sheet.write_string(down, 0, _text(line), wrapped if down else bold)
        for name, table in zip(_sheet_names(found.tables), found.tables, strict=True):
            sheet = book.add_worksheet(name)
            for down, row in enumerate(_rows([table], made_at)):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(down, across, _text(cell), text if down else bold)
                    else:
                        sheet.write_number(down, across, float(cell), rounded if cell % 1 else None)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
            # A printed page may lack the last column.
            sheet.set_footer(_text(made_on(made_at)))
        notes = book.add_worksheet(_text(_NOTES))
        for down, line in enumerate([*_notes(found), made_on(made_at)]):
            notes.write_string(down, 0, _text(line), text)
    return file.getvalue()


def _text(words: str) -> str:
    return printable(shown(words))


def _sheet_names(tables: Sequence[Standings]) -> Iterator[str]:
    """Each tournament's name, as far as Excel allows. The `tournament` column has it whole."""
    if len(tables) == 1:
        yield _text(Message("Standings"))
        return
    taken = {_text(name).casefold() for name in (_RESERVED_BY_EXCEL, _READ_FIRST, _NOTES)}
    repeats: Counter[str] = Counter()
    for table in tables:
        whole = _text(table.tournament.name or Message("No tournament"))
        whole = _NOT_IN_A_SHEET_NAME.sub(" ", whole)
        name = first_choice = _cut_to(whole, _SHEET_NAME_LENGTH)
        while name.casefold() in taken:
            repeats[first_choice] += 1
            number = f" ({repeats[first_choice] + 1})"
            name = _cut_to(whole, _SHEET_NAME_LENGTH - len(number)) + number
        taken.add(name.casefold())
        yield name


def _cut_to(name: str, length: int) -> str:
    cut = name.strip("' ").encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")
    return cut.rstrip("' ") or _text(Message("Tournament"))


def _rows(tables: Sequence[Standings], made_at: str) -> Iterator[Sequence[Cell]]:
    """The headings come first."""
    tie_breaks = {name: None for table in tables if table.rows for name in table.rows[0].tie_breaks}
    headings = [*FIRST_COLUMNS, *tie_breaks]
    headings += ["decided_by", "provisional", "not_counted", "status", "cut", "tournament"]
    headings.append("made_at")  # A line of its own would not be a row of the table.
    yield [WORDS[heading] for heading in headings]
    if reader_language() is not ENGLISH:  # Scripts read the English one.
        made_at = local_time(made_at)
    for table in tables:
        for cells in _cells_by_heading(table):
            cells.update(tournament=table.tournament.name, made_at=made_at)
            yield [cells.get(heading, "") for heading in headings]


def _cells_by_heading(table: Standings) -> Iterator[dict[str, Cell]]:
    if table.trouble:  # A download has no other place to say so.
        yield {"not_counted": why_not_ranked(table.trouble.message)}
    for row in table.rows:
        missed = [
            Message("{game} ({reason})", game=each.name, reason=each.reason)
            for each in table.missed.of(row.player)
        ]
        if table.missed.unlisted:
            missed.append(plural("{count} more", "{count} more", count=table.missed.unlisted))
        yield {
            "rank": row.rank or "",
            "player": row.player,
            "points": row.points,
            "games": len(row.games),
            # An average place of 0 would read as the best.
            **({} if row.has_only_byes else row.tie_breaks),
            "decided_by": _word(row.decided_by),
            "provisional": _word("yes" if row.provisional else "no"),
            "not_counted": listed(missed, "commas"),
            "status": _word(table.tournament.status(row.player)),
            "cut": _word(table.cut.sides.get(row.player)),
        }


def _word(key: str | None) -> str:
    return WORDS[key] if key else ""


def _omissions(found: Tables) -> Iterator[Message]:
    for omission in found.omissions:
        yield omission.headline
        yield from (each.line() for each in omission.games)


def _notes(found: Tables) -> Iterator[Message]:
    for table in found.tables:
        yield table.title
        if table.trouble:
            yield why_not_ranked(table.trouble.message)
        yield from table.alerts
        yield from ties_section(table).lines
        for section in sections_of(table):
            yield from section.headed_lines
    yield from unplaced_section(found).headed_lines
