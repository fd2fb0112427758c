"""When two headers mean the same tournament, stage, table or day."""

from __future__ import annotations

import re
from unicodedata import normalize

from tablelog.domain.text.typed import fold

_WORD_BEFORE_A_NUMBER = re.compile(r"^(table|tisch|round|runde) ?(nr\.?|no\.?|#)? ?(?=[0-9])")
_GERMAN_DATE = re.compile(r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4})")


def label_key(text: str | None) -> str:
    """`01`, `1` and `Tisch 1` are one table; `12.1.2027` and `2027-01-12` are one day."""
    folded = _WORD_BEFORE_A_NUMBER.sub("", fold(normalize("NFKC", text or "")))
    if date := _GERMAN_DATE.fullmatch(folded):
        folded = "-".join(reversed(date.groups()))
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", folded)


def table_title(stage: str | None, table: str | None) -> str:
    """As "round 2, table 3"."""
    named = (("round", stage), ("table", table))
    return ", ".join(
        f"{word} " * (text[0].isdigit() or len(text) < 3) + text for word, text in named if text
    )
