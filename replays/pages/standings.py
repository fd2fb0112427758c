"""The standings as people read them: cells for a table, a page, and a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from fractions import Fraction
from math import floor

from tablelog.domain.text.phrases import counted
from tablelog.domain.text.typed import printable
from tablelog.projections.standings import Counted, Reason, Row, Standings

# Where a spreadsheet would begin a formula. In some languages it splits cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def title_of(table: Standings) -> str:
    where = ", ".join(filter(None, table.selection))
    return f"Standings{': ' * bool(where)}{where} (scheme {table.scheme})"


def cells_of(table: Standings) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows. There is at least one row."""
    rows = table.rows
    breaks = [name.capitalize() for name in rows[0].tie_breaks]
    return ["Rank", "Player", "Points", "Games", *breaks, "Notes"], [
        [
            *(str(row.rank), row.player, _exact(row.points), str(len(row.games))),
            *map(_exact, row.tie_breaks.values()),
            "; ".join(_notes(row)),
        ]
        for row in rows
    ]


def _exact(number: Fraction) -> str:
    """As a decimal alone only where that loses nothing."""
    rounded = _decimal(number, 2)
    return rounded if Fraction(rounded) == number else f"{number} ({rounded})"


def _notes(row: Row) -> list[str]:
    by = row.decided_by
    tie = "shared rank" if by == "shared" else by and f"tie decided by {by}"
    return list(filter(None, (tie, "provisional" * row.provisional)))


def lists_of(table: Standings) -> dict[str, list[str]]:
    """By heading: what was counted, what was not, and what to look at."""
    left_out = [game for game in table.left_out if game.reason is not Reason.ELSEWHERE]
    elsewhere = Counter(g.detail for g in table.left_out if g.reason is Reason.ELSEWHERE)
    lists = {
        "Counted": [f"{game.source}: {_state(game)}" for game in table.counted],
        "Not counted": [f"{g.source}: {g.reason}; {g.detail}" for g in left_out]
        + [f"{counted(number, 'game')}: {detail}" for detail, number in sorted(elsewhere.items())],
        "Warnings": table.warnings,
    }
    return {heading: lines for heading, lines in lists.items() if lines}


def _state(game: Counted) -> str:
    numbers = {"open fault": game.open_faults, "open claim": game.open_claims}
    disputes = " and ".join(counted(number, noun) for noun, number in numbers.items() if number)
    return f"{game.verdict}; provisional, with {disputes}" if disputes else game.verdict


def standings_html(table: Standings) -> str:
    from tablelog.replays.pages.environment import asset, render

    headings, rows = cells_of(table) if table.rows else ([], [])
    return render(
        "standings.html",
        title=title_of(table),
        headings=headings,
        rows=rows,
        lists=lists_of(table),
        style=asset("page.css"),
    )


def standings_csv(table: Standings) -> bytes:
    """With a BOM, for accents. Numbers are decimals, since 10/3 would be taken for a date."""
    text = io.StringIO()
    writer, rows = csv.writer(text), table.rows
    breaks = list(rows[0].tie_breaks) if rows else []
    writer.writerow(
        ["rank", "player", "points", "games", *breaks, "decided_by", "provisional", "not_counted"]
    )
    for row in rows:
        missed = ", ".join(f"{game.source} ({game.reason})" for game in table.missed_by(row.player))
        writer.writerow(
            [
                *(row.rank, _inert(row.player), _decimal(row.points), len(row.games)),
                *map(_decimal, row.tie_breaks.values()),
                *(row.decided_by, "yes" if row.provisional else "no", _inert(missed)),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _decimal(number: Fraction, digits: int = 6) -> str:
    rounded = floor(number * 10**digits + Fraction(1, 2)) / 10**digits
    return f"{rounded:.{digits}f}".rstrip("0").rstrip(".")


def _inert(text: str) -> str:
    return _FORMULA.sub(r"\1'", printable(text))
