"""Finds the games in a text that holds several, each below a header of its own."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise

from tablelog.domain.notation.lenient.header_lines import (
    ends_header,
    split_field,
    words_of,
    words_of_names,
)
from tablelog.domain.notation.lenient.openings import after_marker
from tablelog.domain.notation.strict.line import KEYWORDS
from tablelog.domain.rules.game import AnyRules, Games
from tablelog.domain.text.normalising import without_marks
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SKIP


def spans_of_games(lines: Sequence[str], games: Games) -> list[range]:
    """The indexes of each game's lines. Together they are all."""
    lines = [without_marks(text) for text in lines]
    game_lines = []
    for index, text in enumerate(lines):
        if game := _game_named(text, games):
            game_lines.append((index, games[game]))
    starts = [0]
    for (game_line, rules), (next_game_line, _) in pairwise(game_lines):
        start = starts[-1]
        own = lines[start:next_game_line]
        names = words_of_names(own)
        for index in range(game_line + 1 - start, len(own)):
            if _begins_play(own, index, names):
                starts.append(start + _top_of_next_header(own, index, names, rules))
                break
    return [range(start, stop) for start, stop in pairwise([*starts, len(lines)])]


def _begins_play(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    # A result is play even above a round, since that may be the next game's title.
    return ends_header(lines, index, names) or ends_header([lines[index]], 0, names)


def _game_named(text: str, games: Games) -> str | None:
    words = text.rstrip(" \t*.").rpartition(":")[2].casefold().split()
    if not words or words[-1] not in games:
        return None
    field = split_field(text)
    return words[-1] if field and field.key == "game" else None


def _top_of_next_header(
    lines: Sequence[str], first_play: int, names: Collection[str], rules: AnyRules
) -> int:
    """The next game's `game` line follows these lines. Its header begins below `first_play`."""

    def keyword(text: str) -> str | None:
        line = TypedLine(text, after_marker(text), spellings_of(rules.name))
        return line.sees(*KEYWORDS, *rules.notation.KEYWORDS, *SKIP)

    def is_play(text: str) -> bool:
        return bool(keyword(text)) or any(word in names for word in words_of(text)[:3])

    top = len(lines)
    while top - 1 > first_play and lines[top - 1].strip():
        top -= 1
    # Set off by an empty line, a header may have any key, and a title such as `Round 2, table 3`.
    others = (text for text in lines[top:] if not split_field(text) and keyword(text) != "round")
    if top - 1 > first_play and not any(map(is_play, others)):
        return top
    top = len(lines)
    while top - 1 > first_play and (text := lines[top - 1]).strip():
        if not split_field(text) and (is_play(text) or ":" in text):
            break
        top -= 1
    return top
