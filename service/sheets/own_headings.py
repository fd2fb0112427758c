"""The words in a spreadsheet of standings. In English they are its keys, which scripts read."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from tablelog.domain.languages import language_codes, language_named
from tablelog.domain.messages import Message, in_context

# Each by its English text.
WORDS = {
    str(word): word
    for word in (
        Message(in_context("column", "rank")),
        Message(in_context("column", "player")),
        Message(in_context("column", "points")),
        Message(in_context("column", "games")),
        Message(in_context("column", "average place")),
        Message(in_context("column", "second places")),
        Message(in_context("column", "third places")),
        Message(in_context("column", "place points")),
        Message(in_context("column", "decided_by")),
        Message(in_context("column", "provisional")),
        Message(in_context("column", "not_counted")),
        Message(in_context("column", "status")),
        Message(in_context("column", "cut")),
        Message(in_context("column", "tournament")),
        Message(in_context("column", "made_at")),
        Message(in_context("what decides a tie", "shared")),
        Message(in_context("side of the cut", "in")),
        Message(in_context("side of the cut", "tied")),
        Message(in_context("side of the cut", "out")),
        Message("withdrawn"),
        Message("disqualified"),
        Message("yes"),
        Message("no"),
    )
}
FIRST_COLUMNS = ["rank", "player", "points", "games"]


def heads_standings(row: Sequence[str]) -> bool:
    """Whether tablelog wrote this row of headings, in any language.

    A scorekeeper's own sheet may well begin as a translated one does, so that needs more.
    """
    beginning = list(row[: len(FIRST_COLUMNS)])
    return beginning == FIRST_COLUMNS or any(
        beginning == first and last in row for first, last in _translations()
    )


@cache
def _translations() -> list[tuple[list[str], str]]:
    """The first headings and the last one."""
    return [
        ([WORDS[key].translated(each) for key in FIRST_COLUMNS], WORDS["made_at"].translated(each))
        for each in map(language_named, language_codes())
    ]
