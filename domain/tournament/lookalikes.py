"""Names that may be one person's, found without comparing every pair."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

from tablelog.domain.text.normalising import fold, without_accents

_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae"})
_ALL_PAIRS_UP_TO = 6  # in a larger group, each name is compared only with the next


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs that are at most one typing error apart."""
    from rapidfuzz.distance import OSA

    # Two such forms share a key. The inner dicts serve as ordered sets.
    groups: dict[str, dict[tuple[str, str], None]] = {}
    for name in sorted(names):
        for form in _forms(name):
            for key in _with_one_letter_dropped(form):
                groups.setdefault(key, {})[name, form] = None
    found = set()
    for group in groups.values():
        pairs = combinations(group, 2) if len(group) <= _ALL_PAIRS_UP_TO else pairwise(group)
        for (name, form), (other, other_form) in pairs:
            if name != other and OSA.distance(form, other_form) <= 1:
                found.add((name, other))
    return sorted(found)


def _forms(name: str) -> set[str]:
    """Without accents or with them spelt out, and with the words as written or sorted."""
    found = set()
    for text in {fold(name), fold(name).translate(_SPELT_OUT)}:
        bare = without_accents(text)
        last, _, first = bare.rpartition(",")
        words = re.findall(r"\w+", f"{first} {last}") or [bare]
        found |= {" ".join(words), " ".join(sorted(words))}
    return found


def _with_one_letter_dropped(form: str) -> Iterator[str]:
    """The form itself too. Digits tell people apart, so they stay, as do very short names."""
    yield form
    if len(form) > 2:
        yield from (form[:n] + form[n + 1 :] for n, c in enumerate(form) if not c.isdigit())
