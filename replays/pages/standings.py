"""The standings as people read them: cells for a table, a page, and a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from fractions import Fraction
from math import floor

from tablelog.domain.data import Json
from tablelog.domain.text.phrases import counted
from tablelog.domain.text.typed import printable

# Where a spreadsheet would begin a formula. In some languages it splits cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def title_of(table: Json) -> str:
    where = ", ".join(filter(None, (table["tournament"], table["stage"])))
    return f"Standings{': ' * bool(where)}{where} (scheme {table['scheme']})"


def cells_of(table: Json) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows. There is at least one row."""
    rows = table["standings"]
    breaks = [name.capitalize() for name in rows[0]["tie_breaks"]]
    return ["Rank", "Player", "Points", "Games", *breaks, "Notes"], [
        [
            *(str(row["rank"]), row["player"], _exact(row["points"]), str(len(row["games"]))),
            *map(_exact, row["tie_breaks"].values()),
            "; ".join(_notes(row)),
        ]
        for row in rows
    ]


def _exact(text: str) -> str:
    """As a decimal alone only where that loses nothing."""
    rounded = _decimal(text, 2)
    return rounded if Fraction(rounded) == Fraction(text) else f"{text} ({rounded})"


def _notes(row: Json) -> list[str]:
    by = row["decided_by"]
    tie = "shared rank" if by == "shared" else by and f"tie decided by {by}"
    return list(filter(None, (tie, row["provisional"] and "provisional")))


def lists_of(table: Json) -> dict[str, list[str]]:
    """By heading: what was counted, what was not, and what to look at."""
    left_out = [game for game in table["not_counted"] if game["reason"] != "elsewhere"]
    elsewhere = Counter(g["detail"] for g in table["not_counted"] if g["reason"] == "elsewhere")
    lists = {
        "Counted": [f"{game['source']}: {_state(game)}" for game in table["counted"]],
        "Not counted": [f"{g['source']}: {g['reason']}; {g['detail']}" for g in left_out]
        + [f"{counted(number, 'game')}: {detail}" for detail, number in sorted(elsewhere.items())],
        "Warnings": table["warnings"],
    }
    return {heading: lines for heading, lines in lists.items() if lines}


def _state(game: Json) -> str:
    numbers = {"open fault": game["open_faults"], "open claim": game["open_claims"]}
    disputes = " and ".join(counted(number, noun) for noun, number in numbers.items() if number)
    return f"{game['verdict']}; provisional, with {disputes}" if disputes else str(game["verdict"])


def standings_html(table: Json) -> str:
    from tablelog.replays.pages.environment import asset, render

    headings, rows = cells_of(table) if table["standings"] else ([], [])
    return render(
        "standings.html",
        title=title_of(table),
        headings=headings,
        rows=rows,
        lists=lists_of(table),
        style=asset("page.css"),
    )


def standings_csv(table: Json) -> bytes:
    """With a BOM, for accents. Numbers are decimals, since 10/3 would be taken for a date."""
    text = io.StringIO()
    writer, rows = csv.writer(text), table["standings"]
    breaks = list(rows[0]["tie_breaks"]) if rows else []
    writer.writerow(
        ["rank", "player", "points", "games", *breaks, "decided_by", "provisional", "not_counted"]
    )
    for row in rows:
        missed = ", ".join(f"{game['source']} ({game['reason']})" for game in row["not_counted"])
        writer.writerow(
            [
                *(row["rank"], _inert(row["player"]), _decimal(row["points"]), len(row["games"])),
                *map(_decimal, row["tie_breaks"].values()),
                *(row["decided_by"], "yes" if row["provisional"] else "no", _inert(missed)),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _decimal(text: str, digits: int = 6) -> str:
    rounded = floor(Fraction(text) * 10**digits + Fraction(1, 2)) / 10**digits
    return f"{rounded:.{digits}f}".rstrip("0").rstrip(".")


def _inert(text: str) -> str:
    return _FORMULA.sub(r"\1'", printable(text))
