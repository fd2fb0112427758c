"""The labels in a header that say where a game was played: its stage, table and date."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from unicodedata import normalize

from tablelog.domain.messages import Message, listed
from tablelog.domain.text.normalising import fold

_WORD_BEFORE_A_NUMBER = re.compile(
    r"^(table|tisch|t|round|runde|rnd|rd|r)\.? ?(nr\.?|no\.?|#)? ?(?=[0-9])"
)
_WORD_AFTER_A_NUMBER = re.compile(r"(?<=[0-9])(\.|st|nd|rd|th)? ?(table|tisch|round|runde)$")
_WHOLE_NUMBER = re.compile(r"#? ?([0-9]+)(?:\.|[.,]0+)?")
_YEAR_FIRST = re.compile(r"([0-9]{4})[./]([0-9]{1,2})[./]([0-9]{1,2})")
_ISO_DATE = re.compile(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}")
_GERMAN_DATE = re.compile(r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4}|[0-9]{2})")


@lru_cache(maxsize=4096)
def label_key(text: str | None) -> str:
    """`01`, `Tisch 1` and `1. Tisch` are one table; `12.1.2027` and `2027-01-12` are one day."""
    folded = _WORD_BEFORE_A_NUMBER.sub("", fold(normalize("NFKC", text or "")))
    folded = _WORD_AFTER_A_NUMBER.sub("", folded)
    if found := _GERMAN_DATE.fullmatch(folded):
        day, month, year = found.groups()
        century = "" if len(year) == 4 else "20"
        folded = f"{century}{year}-{month}-{day}"
    elif found := _YEAR_FIRST.fullmatch(folded):
        folded = "-".join(found.groups())
    elif number := _WHOLE_NUMBER.fullmatch(folded):
        folded = number[1]
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", folded)


@lru_cache(maxsize=4096)
def table_title(stage: str | None, table: str | None) -> Message:
    """As "round 2, table 3" or "final". Empty if neither is given."""
    parts: list[str] = []
    if stage:
        parts.append(Message("round {stage}", stage=stage) if _is_number(stage) else stage)
    if table:
        parts.append(Message("table {table}", table=table) if _is_number(table) else table)
    return listed(parts, "commas")


def date_title(label: str | None) -> str:
    """`2027-01-12` is written as the reader's language does. Any other label stays as it is."""
    if label and _ISO_DATE.fullmatch(label):
        with suppress(ValueError):
            return Message("{day:date}", day=date.fromisoformat(label))
    return label or ""


def _is_number(label: str) -> bool:
    """Such as `3` or `B`, which needs a noun before it."""
    return (label[0].isdigit() or len(label) < 3) and not _WORD_AFTER_A_NUMBER.search(fold(label))


def natural_order(label: str | None) -> tuple[bool, list[tuple[bool, int, str]]]:
    """Puts 2 before 10, numbers before words, and no label last."""
    parts = re.findall(r"([0-9]+)|([^0-9]+)", label_key(label))
    return not label, [(bool(word), int(number[:9] or 0), word) for number, word in parts]
