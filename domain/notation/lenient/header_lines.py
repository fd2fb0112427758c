"""Tells the lines of a typed header from those of the game below it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.events.rulings import RULINGS, Amended
from tablelog.domain.notation.lenient.game_spellings import typed_line
from tablelog.domain.notation.lenient.openings import (
    AFTER_ROUND,
    after_marker,
    possible_starts,
    take_round_keyword,
)
from tablelog.domain.notation.lenient.places import PLACES
from tablelog.domain.notation.strict.header_lines import FIRST_LINE_OF_BODY
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.seats import MOST_SEATS
from tablelog.domain.text.spellings import header_key, spellings_of
from tablelog.domain.text.typed_line import TypedLine

_LOOK_AHEAD = 40  # lines
_KEY_WITHOUT_COLON = re.compile(r"\s*(\w+)\s+(?:=\s*)?(?=\S)")
_NO_CLAIM = ("no", "none", "nein", "kein", "keine", "keiner")


class KnownField(NamedTuple):
    key: str  # canonical
    start: int  # where the value begins


def split_field(text: str) -> KnownField | None:
    """If the line begins with a known key in any spelling, colon or not."""
    start = after_marker(text)
    typed, colon, _ = text[start:].partition(":")
    if colon:
        key = header_key(typed.strip("* \t"))
        return KnownField(key, start + len(typed) + 1) if key else None
    first_word = _KEY_WITHOUT_COLON.match(text, start)
    if first_word is None:
        return None
    key = header_key(first_word[1])
    # Without a colon, `Runde 2` opens a round.
    return KnownField(key, first_word.end()) if key and key != "stage" else None


def is_only_game_or_players_line(lines: Sequence[str], text: str) -> bool:
    own = split_field(text)
    if own is None or own.key not in ("game", "players"):
        return False
    fields = map(split_field, lines[:_LOOK_AHEAD])
    return sum(1 for field in fields if field and field.key == own.key) == 1


def players_line(lines: Sequence[str]) -> tuple[int, int] | None:
    """Its index, and where the names begin. The canonical key comes before any other."""
    found = None
    for index, text in enumerate(lines[: limits.HEADER_LINES]):
        if fold(text.partition(":")[0]) == "players":
            return index, text.find(":") + 1
        may_be_title = index == 0 and ":" not in text
        if found is None and not may_be_title:
            field = split_field(text)
            if field and field.key == "players":
                found = index, field.start
    return found


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def words_of_names(lines: Sequence[str]) -> set[str]:
    """Every word by which a line could call a player."""
    words = {f"p{seat + 1}" for seat in range(MOST_SEATS)}
    if found := players_line(lines):
        index, start = found
        words.update(words_of(lines[index][start:]))
    return words - {"and", "und"}


def is_step(setup: Setup, key: str, value: str) -> bool:
    """Whether what stands in a header as `key: value` is a player's step."""
    if not setup.called(key[after_marker(key) :]):
        return False
    return bool(typed_line(setup, value).sees(*setup.rules.notation.FIRST_WORDS, "?"))


def _tokens(text: str, start: int) -> TypedLine:
    """The game is not known yet, so only the spellings that all share count."""
    return TypedLine(text[: limits.LINE_CHARACTERS], start, spellings_of())


def after_round(text: str) -> TypedLine | None:
    """The rest of the line, if it begins as a round's does."""
    for start in possible_starts(text):
        line = _tokens(text, start)
        number_at = take_round_keyword(line)
        if number_at is not None and line.at_number(number_at - line.at):
            line.at = max(line.at, number_at + 1)
            line.skip(*AFTER_ROUND)
            return line
    return None


def ends_header(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    """Whether this line is the first of the game itself. `names` are `words_of_names`."""
    text = lines[index]
    rest = after_round(text)
    if rest:
        words = words_of(text[rest.tokens[rest.at].start :])
        return rest.peek() == ";" or any(word in names for word in words[:2])
    if rest is not None:
        # `Runde: 2` may also be the tournament's round.
        return not split_field(text) or _play_follows(lines, index, names)
    line = _tokens(text, after_marker(text))
    if line.maybe("claim", "ruling"):
        return _names_its_author(line)
    if line.maybe(PLACES):
        return _gives_places(lines, index, names)
    if not line.maybe("result"):
        return False
    line.skip(":", "*")
    if line and not any(word in names for word in words_of(text)):
        return False
    # Above the rounds, a result is one more thing that the header says.
    has_rounds_below = any(after_round(below) is not None for below in _lines_below(lines, index))
    return ":" not in text or not has_rounds_below


def _gives_places(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    """With a colon it is a field, such as `place: Hall 2`, unless the game has no other line."""
    text, below = lines[index], _lines_below(lines, index)
    if ":" not in text:
        return any(word in names for word in words_of(text))
    listed = text.partition(":")[2].strip() or "".join(below[:1])
    if not any(word in names for word in words_of(listed)) or not any(map(str.isdigit, listed)):
        return False
    return not any(
        _is_plainly_of_the_game(other, names) for other in lines[index + 1 : limits.HEADER_LINES]
    )


def _is_plainly_of_the_game(text: str, names: Collection[str]) -> bool:
    line = _tokens(text, after_marker(text))
    if line.sees(PLACES):
        return False
    return bool(FIRST_LINE_OF_BODY.match(text)) or ends_header([text], 0, names)


def is_claim_or_ruling(text: str) -> bool:
    """Though it looks like a field. `Protest: none` and `decision: pending` are fields."""
    if ":" not in text:
        return False
    line = _tokens(text, after_marker(text))
    keyword = line.maybe("claim", "ruling")
    line.skip(":")
    if keyword == "ruling":
        return bool(line.sees(*(kind.KIND for kind in RULINGS if kind is not Amended)))
    has_several_words = line.peek(1) is not None
    return keyword == "claim" and has_several_words and line.peek() not in _NO_CLAIM


def _names_its_author(line: TypedLine) -> bool:
    colon = line.find(":")
    return colon < line.stop and any(line.sees("by", ahead=n) for n in range(colon - line.at))


def _lines_below(lines: Sequence[str], index: int) -> list[str]:
    below = lines[index + 1 : index + _LOOK_AHEAD]
    return [text for text in below if text.strip() and not text.lstrip().startswith("#")]


def _play_follows(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    for text in _lines_below(lines, index):
        line = _tokens(text, after_marker(text))
        if line.sees("earned"):
            return True
        if split_field(text) or line.sees("round", "result", "meta"):
            return False
        key, colon, _ = text.partition(":")
        if not colon or line.sees("score") or any(word in names for word in words_of(key)):
            return True
    return False
