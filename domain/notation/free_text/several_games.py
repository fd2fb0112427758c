"""Several games in one text, each below a header of its own."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from tablelog.domain.errors import Problem
from tablelog.domain.notation.free_text.header_lines import (
    ends_header,
    name_words,
    split_field,
    words_of,
)
from tablelog.domain.notation.free_text.pieces import KEYWORDS, starts
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.rules.game import Games
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed import without_marks
from tablelog.domain.text.words import SKIP, Words


def spans_of_games(lines: Sequence[str], games: Games) -> list[range]:
    """The lines of each game, which together are all."""
    lines = [without_marks(text) for text in lines]
    named = [(n, game) for n, text in enumerate(lines) if (game := _game_named(text, games))]
    firsts = [0]
    for (above, game), (here, _) in pairwise(named):
        own = lines[firsts[-1] : here]
        names, below = name_words(own), range(above + 1 - firsts[-1], len(own))
        body = next((n for n in below if _is_play(own, n, names)), None)
        if body is not None:
            keywords = (*KEYWORDS, *games[game].notation.KEYWORDS, *SKIP)
            firsts.append(firsts[-1] + _top_of_header(own, body, names, game, keywords))
    return [range(*span) for span in pairwise([*firsts, len(lines)])]


def _is_play(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    # A result is play even above a round, since that may be the next game's title.
    return ends_header(lines, index, names) or ends_header([lines[index]], 0, names)


def _game_named(text: str, games: Games) -> str | None:
    last = text.rstrip(" \t*.").rpartition(":")[2].split()[-1:]
    field = split_field(text) if last and last[0].casefold() in games else None
    return last[0].casefold() if field and field[0] == "game" else None


def _top_of_header(
    lines: Sequence[str], floor: int, names: Collection[str], game: str, keywords: Sequence[str]
) -> int:
    """Where the header begins whose `game` line follows these lines, which is below `floor`."""

    def keyword(text: str) -> str | None:
        return Words(text, starts(text)[-1], spellings=spellings_of(game)).sees(*keywords)

    def is_play(text: str) -> bool:
        return bool(keyword(text)) or any(word in names for word in words_of(text)[:3])

    top = len(lines)
    while top - 1 > floor and lines[top - 1].strip():
        top -= 1
    # Set off by an empty line, a header may have any key, and a title such as `Round 2, table 3`.
    others = (text for text in lines[top:] if not split_field(text) and keyword(text) != "round")
    if top - 1 > floor and not any(map(is_play, others)):
        return top
    top = len(lines)
    while top - 1 > floor and (text := lines[top - 1]).strip():
        if not split_field(text) and (is_play(text) or ":" in text):
            break
        top -= 1
    return top


def moved(problems: Iterable[Problem], lines: int) -> list[Problem]:
    return [problem._replace(line=problem.line + lines) for problem in problems]


def moved_down(record: Record, lines: int) -> Record:
    """With the line numbers of a file in which so many lines stand above the record."""

    def entries(own: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(entry._replace(line=entry.line and entry.line + lines) for entry in own)

    branches = {
        key: branch._replace(entries=entries(branch.entries), line=(branch.line or 0) + lines)
        for key, branch in record.branches.items()
    }
    warnings = tuple(moved(record.warnings, lines))
    return Record(record.header, entries(record.entries), branches, warnings)
