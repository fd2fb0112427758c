"""Names that may be one person's, found without comparing every pair."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

from tablelog.domain.text.typed import fold

_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae"})
_CROWD = 6  # past so many alike, each is set only beside the next


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    from rapidfuzz.distance import OSA

    near: dict[str, dict[tuple[str, str], None]] = {}
    for name in sorted(names):
        for form in _forms(name):
            for key in _less_a_letter(form):
                near.setdefault(key, {})[name, form] = None
    pairs = (
        (name, other)
        for group in near.values()
        for (name, form), (other, other_form) in (
            combinations(group, 2) if len(group) <= _CROWD else pairwise(group)
        )
        if name != other and OSA.distance(form, other_form) <= 1
    )
    return sorted(set(pairs))


def _forms(name: str) -> set[str]:
    """Without accents or with them spelt out, and with the words as written or sorted."""
    found = set()
    for text in {fold(name), fold(name).translate(_SPELT_OUT)}:
        bare = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
        last, _, first = bare.rpartition(",")
        words = re.findall(r"\w+", f"{first} {last}") or [bare]
        found |= {" ".join(words), " ".join(sorted(words))}
    return found


def _less_a_letter(form: str) -> Iterator[str]:
    """Digits stay, since they are there to tell people apart. So does a name of one letter."""
    yield form
    if len(form) > 2:
        yield from (form[:n] + form[n + 1 :] for n, c in enumerate(form) if not c.isdigit())
