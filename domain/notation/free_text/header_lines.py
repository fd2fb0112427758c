"""Tells the lines of a header that was typed freely from those of the game below it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from tablelog.domain import limits
from tablelog.domain.events.rulings import RULINGS
from tablelog.domain.notation.free_text.pieces import starts
from tablelog.domain.record.record import PLAIN_KEYS
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.spellings import header_key, spellings_of
from tablelog.domain.text.typed import fold
from tablelog.domain.text.words import Words

_LOOK_AHEAD = 40  # lines
# So that a plain header loads no table of spellings.
_COMMON_KEYS = ("format", "game", "edition", "players", "option", *PLAIN_KEYS)
_NO_CLAIM = ("no", "none", "nein", "kein", "keine", "keiner")
AFTER_ROUND = (":", ".", "*", "=", "-", "--", "---")


def split_field(text: str) -> tuple[str, int] | None:
    """The known key with which a line begins, colon or not, and where its value begins."""
    start = starts(text)[-1]
    key, colon, _ = text[start:].partition(":")
    if colon and (known := header_key(key.strip("* \t"))):
        return known, start + len(key) + 1
    first = re.compile(r"\s*(\w+)\s+(?:=\s*)?(?=\S)").match(text, start)
    known = header_key(first[1]) if first and not colon else None
    return (known, first.end()) if first and known and known != "stage" else None


def is_vital(lines: Sequence[str], text: str) -> bool:
    """Whether only this line names the game, or the players. Then it is no title, colon or not."""
    key = (split_field(text) or [None])[0]
    if key not in ("game", "players"):
        return False
    fields = map(split_field, lines[:_LOOK_AHEAD])
    return sum(1 for field in fields if field and field[0] == key) == 1


def players_line(lines: Sequence[str]) -> tuple[int, int] | None:
    """Its index, and where the names begin."""
    found: list[tuple[int, int]] = []
    for index, text in enumerate(lines[: limits.HEADER_LINES]):
        if fold(text.partition(":")[0]) == "players":
            return index, text.find(":") + 1
        if not found and (field := split_field(text)) and field[0] == "players":
            found += [(index, field[1])] if ":" in text or index else []
    return found[0] if found else None


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def name_words(lines: Sequence[str]) -> set[str]:
    """Every word of the players' names."""
    line = players_line(lines)
    named = words_of(lines[line[0]][line[1] :]) if line else []
    return {*named, *(f"p{seat}" for seat in range(1, 6))} - {"and", "und"}


def is_step(setup: Setup, key: str, value: str) -> bool:
    """Whether what stands in a header as `key: value` is a player's step."""
    if not setup.called(key[starts(key)[-1] :]):
        return False
    words = Words(value, spellings=spellings_of(setup.rules.name))
    return bool(words.sees(*setup.rules.notation.FIRST_WORDS, "?"))


def after_round(text: str) -> Words | None:
    """What follows the number, if the line begins as a round's does."""
    for start in starts(text):
        words = Words(text[: limits.LINE_CHARACTERS], start, spellings=spellings_of())
        if take_round(words) and words.at_number():
            words.at += 1
            words.skip(*AFTER_ROUND)
            return words
    return None


def take_round(words: Words) -> bool:
    """Go to the number of `round 2`, `Runde: 2` or `2. Runde`."""
    first = words.at
    if words.spellings and words.at_number() and words.peek(1) == ".":
        words.at += 2
        if words.maybe("round") and not _is_numbered(words):
            words.bring_forward(first, first + 1)
            words.at += 2
            return True
        words.at = first
    found = bool(words.maybe("round"))
    if found:
        words.skip(":")
    return found


def _is_numbered(words: Words) -> bool:
    """Whether the round's number follows, rather than that of a step on the same line."""
    ahead = words.peek() == ":"
    return words.at_number(ahead) and not (
        words.peek(ahead + 1) in (".", ")") and words.peek(ahead + 2)
    )


def ends_header(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    """Whether this line is the first of the game itself."""
    text = lines[index]
    if (rest := after_round(text)) is not None:
        if rest:
            said = words_of(text[rest.tokens[rest.at].start :])
            return rest.peek() == ";" or any(word in names for word in said[:2])
        # `Runde: 2` may also be the tournament's round.
        return not split_field(text) or _play_follows(lines, index, names)
    words = Words(text[: limits.LINE_CHARACTERS], starts(text)[-1], spellings=spellings_of())
    keyword = words.maybe("result", "claim", "ruling")
    if keyword != "result":
        return bool(keyword) and words.find(":") < words.stop and _has_by(words)
    words.skip(":", "*")
    if words and not any(word in names for word in words_of(text)):
        return False
    # Above the rounds, a result is one more thing that the header says.
    return ":" not in text or not any(after_round(t) is not None for t in _below(lines, index))


def is_claim_or_ruling(text: str) -> bool:
    """Though it has a colon after its first word, as a header's line does. `Protest: none` and
    `decision: pending` are neither."""
    key, colon, _ = text.partition(":")
    if not colon or fold(key) in _COMMON_KEYS:
        return False
    words = Words(text[: limits.LINE_CHARACTERS], starts(text)[-1], spellings=spellings_of())
    keyword = words.maybe("claim", "ruling")
    words.skip(":")
    if keyword == "ruling":
        return bool(words.sees(*(kind.KIND for kind in RULINGS)))
    return bool(keyword) and words.at + 1 < words.stop and words.peek() not in _NO_CLAIM


def _has_by(words: Words) -> bool:
    return any(words.sees("by", ahead=n) for n in range(words.find(":") - words.at))


def _below(lines: Sequence[str], index: int) -> list[str]:
    below = lines[index + 1 : index + _LOOK_AHEAD]
    return [text for text in below if text.strip() and not text.lstrip().startswith("#")]


def _play_follows(lines: Sequence[str], index: int, names: Collection[str]) -> bool:
    for text in _below(lines, index):
        words = Words(text[: limits.LINE_CHARACTERS], starts(text)[-1], spellings=spellings_of())
        if split_field(text) or words.sees("round", "result", "meta"):
            break
        key, colon, _ = text.partition(":")
        if not colon or words.sees("score") or any(word in names for word in words_of(key)):
            return True
    return False
