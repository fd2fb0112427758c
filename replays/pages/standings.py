"""The standings as people read them: cells for a table, a page, and spreadsheets."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from fractions import Fraction

from tablelog.domain.text.phrases import counted
from tablelog.domain.text.typed import printable
from tablelog.domain.tournament.points import decimal
from tablelog.domain.tournament.tournament import DISQUALIFIED
from tablelog.projections.standings.counting import LeftOut, Reason
from tablelog.projections.standings.cut import Side
from tablelog.projections.standings.ranking import Row
from tablelog.projections.standings.table import Counted, Standings

# Where a spreadsheet would begin a formula. In some languages it splits cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")

Cell = str | int | Fraction


def rank_of(table: Standings, row: Row) -> str:
    return "-" if table.own.status(row.player) == DISQUALIFIED else str(row.rank)


def flags_of(table: Standings, row: Row) -> list[str]:
    tied = "tied at the cut" * (table.sides.get(row.player) is Side.TIED)
    return list(filter(None, (table.own.status(row.player), tied, "provisional" * row.provisional)))


def last_above_the_cut(table: Standings) -> str | None:
    """The line is drawn below this player: after all who are in, or tied for it."""
    return next((n for n, side in reversed(table.sides.items()) if side is not Side.OUT), None)


def cells_of(table: Standings) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows. There is at least one row."""
    breaks, rows = [name.capitalize() for name in table.rows[0].tie_breaks], []
    last = last_above_the_cut(table)
    for row in table.rows:
        by = row.decided_by
        tie = "shared rank" if by == "shared" else by and f"tie decided by {by}"
        notes = "; ".join(filter(None, (tie, *flags_of(table, row))))
        figures = map(decimal, (row.points, Fraction(len(row.games)), *row.tie_breaks.values()))
        rows.append([rank_of(table, row), row.player, *figures, notes])
        if row.player == last:
            rows.append(["----", f"the cut: {table.cut} go on", *[""] * (len(breaks) + 3)])
    return ["Rank", "Player", "Points", "Games", *breaks, "Notes"], rows


def lists_of(table: Standings) -> dict[str, list[str]]:
    """By heading: what to look at, what was not counted, and what was."""
    left_out = [game for game in table.left_out if game.reason is not Reason.ELSEWHERE]
    elsewhere = Counter(g.detail for g in table.left_out if g.reason is Reason.ELSEWHERE)
    lists = {
        "Warnings": table.warnings,
        "Not counted": [f"{_named(g)}: {g.reason}; {g.detail}" for g in left_out]
        + [f"{counted(number, 'game')}: {detail}" for detail, number in sorted(elsewhere.items())],
        "Counted": [f"{_named(game)}: {_state(game)}" for game in table.counted],
    }
    return {heading: lines for heading, lines in lists.items() if lines}


def _named(game: Counted | LeftOut) -> str:
    return f"{game.title} [{game.source}]" if game.title else game.source


def _state(game: Counted) -> str:
    numbers = {"open fault": game.open_faults, "open claim": game.open_claims}
    disputes = " and ".join(counted(number, noun) for noun, number in numbers.items() if number)
    return f"{game.verdict}; provisional, with {disputes}" if disputes else game.verdict


def standings_html(table: Standings, *, whole_page: bool = True) -> str:
    from tablelog.replays.pages.environment import asset, render

    rows = [
        (row, rank_of(table, row), decimal(row.points), flags_of(table, row)) for row in table.rows
    ]
    return render(
        "standings.html" if whole_page else "standings-table.html",
        table=table,
        rows=rows,
        last=last_above_the_cut(table),
        lists=lists_of(table),
        style=asset("page.css") + asset("standings.css"),
    )


def _sheet(table: Standings) -> list[list[Cell]]:
    breaks = list(table.rows[0].tie_breaks) if table.rows else []
    after = "decided_by", "provisional", "not_counted", "status", "cut"
    rows: list[list[Cell]] = [["rank", "player", "points", "games", *breaks, *after]]
    for row in table.rows:
        missed = ", ".join(f"{game.source} ({game.reason})" for game in table.missed_by(row.player))
        ranked: list[Cell] = [
            row.rank,
            row.player,
            row.points,
            len(row.games),
            *row.tie_breaks.values(),
        ]
        notes = row.decided_by or "", "yes" if row.provisional else "no", missed
        rows.append(
            [*ranked, *notes, table.own.status(row.player) or "", table.sides.get(row.player, "")]
        )
    return rows


def inert(text: str) -> str:
    return _FORMULA.sub(r"\1'", printable(text))


def standings_csv(table: Standings) -> bytes:
    """With a BOM, for accents. Numbers are decimals, since 10/3 would be taken for a date."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [inert(cell) if isinstance(cell, str) else decimal(Fraction(cell), 6) for cell in row]
        for row in _sheet(table)
    )
    return text.getvalue().encode("utf-8-sig")


def standings_xlsx(table: Standings) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Standings"), book.add_format({"bold": True})
        text, rounded = (book.add_format({"num_format": form}) for form in ("@", "0.00"))
        for down, row in enumerate(_sheet(table)):
            for across, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(down, across, printable(cell), text if down else bold)
                else:
                    sheet.write_number(down, across, float(cell), rounded if cell % 1 else None)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        notes, whys = book.add_worksheet("Notes"), dict.fromkeys(table.why.values())
        said = (f"{head}: {line}" for head, lines in lists_of(table).items() for line in lines)
        for down, line in enumerate((table.title, *table.alerts, *whys, *said)):
            notes.write_string(down, 0, printable(line), text)
    return file.getvalue()
