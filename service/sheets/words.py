"""What scorekeepers write in cells and on tabs besides names and numbers, in English or German."""

from __future__ import annotations

import re

from tablelog.domain.text.normalising import fold

_PLACE = re.compile(
    r"(?:[=T#]|platz |place )?([0-9]{1,6})(?:[.,]0{0,2}|st|nd|rd|th|=)?(?: ?platz| place)?",
    re.IGNORECASE,
)
_DITTO = re.compile(r"""(- ?)?("+|''|,,|\u3003|\u2033)( ?-)?|dit+o\.?|dto\.?|s\. ?o\.""")
_SUM = (
    r"(grand |sub ?-?)?totals?|sums?|(gesamt|zwischen|end|tisch|runden)?summen?|(ins)?gesamt"
    r"|gesamt(ergebnis|punkte|punktzahl)|(teil)?ergebnis|overall|\u03c3|\u2211"
)
_STATISTIC = (
    r"average|avg|mean|median|durchschnitt|schnitt|mittel(wert)?|\u00f8|\u2300"
    r"|maximum|minimum|count|anzahl"
)
_OF_WHAT = r"(?:table|tisch|round|runde|points|punkte|score|of|all|aller?|[0-9]+)"
_SUM_LABEL = re.compile(
    rf"(?:{_OF_WHAT}\W+)*(?:(?P<sum>{_SUM})|{_STATISTIC})(?:\W+{_OF_WHAT})*[ .:=)]*"
)
_ROUND = re.compile(
    r"\b(round|runde|durchgang|heat|game|spiel|partie|table|tisch|day|tag|r) ?[0-9]+"
    r"|\b[0-9]+\. ?(runde|durchgang|spiel)|\b(semi|quarter|halb|viertel)?-?final[es]?\b"
    r"|\b(vor|zwischen|end)runde\b"
)
_TABLE_IN_TITLE = re.compile(
    r"\b(?:table|tisch) ?(?:nr\.? ?|no\.? ?)?([0-9]+|[a-z])\b", re.IGNORECASE
)
_RANKING = re.compile(
    r"\b(rankings?|standings?|leaderboard|summary|overall|totals?|tabelle(?! ?[0-9])|rangliste"
    r"|rangfolge|gesamt\w*|\w*wertung|(end|zwischen)?stand|übersicht|zusammenfassung)\b"
)
_SEATING = re.compile(r"\b(seating|pairings?|draw|sitz\w+|tischplan|auslosung|paarung(en)?)\b")
_COPY = re.compile(
    r"(?:copy of |kopie von )(.+)|(.+?)(?: ?\([0-9]+\)|_[0-9]+|\W+(?:copy|kopie)\W*)"
)


def table_in(title: str) -> tuple[str, str] | None:
    """The table that a title such as `Runde 1 - Tisch 2` names, and the rest of the title."""
    found = _TABLE_IN_TITLE.search(title)
    if found is None:
        return None
    rest = title[: found.start()] + title[found.end() :]
    return found[1], rest.strip(" -\u2013\u2014,:;/|()")


def place_in(cell: str) -> int | None:
    """2 for `2`, `2.`, `2nd`, `=2` or `Platz 2`."""
    found = _PLACE.fullmatch(cell)
    return int(found[1]) if found else None


def is_bye(cell: str) -> bool:
    return cell.lower() in ("bye", "freilos")


def is_ditto(cell: str) -> bool:
    return len(cell) < 7 and _DITTO.fullmatch(fold(cell)) is not None


def is_sum_label(cell: str) -> bool:
    """Such as `Total`, `Summe Tisch 1` or `Average:`."""
    return len(cell) < 40 and _SUM_LABEL.fullmatch(fold(cell)) is not None


def is_label_of_an_addition(cell: str) -> bool:
    """Of the sum labels, those that are no average or other statistic."""
    found = _SUM_LABEL.fullmatch(fold(cell))
    return bool(found and found["sum"])


def names_a_round(title: str) -> bool:
    return _ROUND.search(fold(title)) is not None


def names_a_ranking(title: str) -> bool:
    return _RANKING.search(fold(title)) is not None


def names_a_seating_plan(title: str) -> bool:
    return _SEATING.search(fold(title)) is not None


def original_name(title: str) -> str | None:
    """`round 1` for `Round 1 (2)` and the like, as editors name a copy."""
    found = _COPY.fullmatch(fold(title[:100]))
    return (found[1] or found[2]) if found else None
