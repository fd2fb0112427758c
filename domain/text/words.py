"""A cursor over the words of one line, which knows the column of each."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

import orjson

from tablelog.domain import limits
from tablelog.domain.text.phrases import listed, unknown
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.typed import fold, plain, tidy

V = TypeVar("V")

SEPARATORS = (",", ";")
SKIP = ("...", "\u2026")
_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'
_TOKEN = re.compile(
    r'(?P<quoted>"(?:[^"\\]|\\.)*+"'
    rf"|[{_QUOTES[1:]}](?:[^{_QUOTES}\\]|\\.)*+[{_QUOTES}])"
    r"|[,;:/()#]|[^\s,;:/()#]+"
)
_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{limits.DIGITS}}}")


class MalformedError(Exception):
    def __init__(self, column: int, message: str) -> None:
        super().__init__(message)
        self.column = column


class Token(NamedTuple):
    key: str  # folded; empty for a quoted string, which is never a keyword
    start: int
    end: int


def quote(text: str) -> str:
    return orjson.dumps(text).decode()


@lru_cache(maxsize=1024)
def write_name(name: str) -> str:
    needs_quotes = not name.isprintable() or any(mark in name for mark in ",;:#" + _QUOTES)
    return quote(name) if needs_quotes else name


class Words:
    """With `comments`, the words end at a `#` and `comment` holds the rest."""

    def __init__(self, text: str, start: int = 0, *, comments: bool = True) -> None:
        self.text = text
        self.comment = ""
        self.at = 0
        self.tokens: list[Token] = []
        for found in _TOKEN.finditer(text, start):
            if comments and found[0] == "#":
                self.comment = text[found.start() :].rstrip()
                break
            key = "" if found["quoted"] else plain(found[0]).casefold()
            self.tokens.append(Token(key, *found.span()))
        self.keys = [token.key for token in self.tokens]
        self.stop = len(self.keys)

    def __bool__(self) -> bool:
        return self.at < self.stop

    def peek(self, ahead: int = 0) -> str | None:
        return self.keys[self.at + ahead] if self.at + ahead < self.stop else None

    def written(self, first: int, stop: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[stop - 1].end]

    def error(self, message: str, at: int | None = None) -> MalformedError:
        at = self.at if at is None else at
        if at < len(self.tokens):
            return MalformedError(self.tokens[at].start + 1, message)
        return MalformedError(self.tokens[-1].end + 1 if self.tokens else 1, message)

    def maybe(self, *keys: str) -> bool:
        found = self.at < self.stop and self.keys[self.at] in keys
        self.at += found
        return found

    def take(self, what: str) -> str:
        """The next word as it was written."""
        if not self:
            raise self.error(f"{what} is missing")
        self.at += 1
        return self.written(self.at - 1, self.at)

    def word(self, what: str, valid: Collection[str], hint: str = "") -> str:
        key = self.peek()
        if key is None:
            choices = f": {listed(valid, 'or')}" if len(valid) <= 12 else ""
            raise self.error(f"the {what} is missing{choices}")
        if key not in valid:
            written = self.written(self.at, self.at + 1)
            raise self.error(unknown(what, written, valid, 3 if hint else 1) + hint)
        self.at += 1
        return key

    def lookup(self, what: str, meanings: Mapping[str, V]) -> V:
        return meanings[self.word(what, meanings)]

    def expect(self, key: str) -> None:
        if not self.maybe(key):
            found = f", not '{self.written(self.at, self.at + 1)}'" if self else ""
            raise self.error(f"'{key}' should stand here{found}")

    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek() or ""))

    def number(self, what: str, *, signed: bool = False) -> int:
        if not (self.at_number() and (signed or self.keys[self.at].isdigit())):
            written = self.take(what)
            kind = "a whole number" if signed else "a whole number from 0 up"
            message = f"{what} must be {kind}, of at most {limits.DIGITS} digits, not '{written}'"
            raise self.error(message, self.at - 1)
        self.at += 1
        return int(self.keys[self.at - 1])

    def find(self, *keys: str) -> int:
        """Where the next of these words stands, or the end."""
        for place in range(self.at, self.stop):
            if self.keys[place] in keys:
                return place
        return self.stop

    def string(self, first: int, stop: int) -> str:
        """Some words as one text: a JSON string's content, or the words as written."""
        written = self.written(first, stop)
        if stop - first > 1 or self.tokens[first].key:
            return tidy(written)
        try:
            return tidy(orjson.loads(f'"{" ".join(written[1:-1].split())}"'))
        except orjson.JSONDecodeError:
            raise self.error("this is not a valid JSON string; write \\ as \\\\", first) from None

    def name(self, stop: int, what: str = "a name") -> str:
        name = self.string(self.at, stop) if stop > self.at else ""
        if not name:
            raise self.error(f"{what} is missing")
        self.at = stop
        return name

    def player(self, seats: Seats, stop: int) -> int:
        first = self.at
        name = self.name(stop, "a player's name")
        seat = seats.find_seat(name)
        if seat is None:
            raise self.error(unknown("player", name, seats.players), first)
        return seat

    def leading_player(self, seats: Seats) -> int:
        """The longest run of words from here that is a player's name."""
        longest = max(len(fold(name)) for name in seats.players)
        for stop in range(min(self.stop, self.at + longest), self.at, -1):
            if seats.find_seat(self.string(self.at, stop)) is not None:
                return self.player(seats, stop)
        return self.player(seats, min(self.at + 1, self.stop))

    def numbers_by_player(self, seats: Seats, what: str) -> tuple[tuple[int, int], ...]:
        """`NAME N, NAME N` up to the end of the line, in seat order."""
        numbers: dict[int, int] = {}
        while True:
            first, stop = self.at, self.find(*SEPARATORS)
            lacks_number = stop > first and not _NUMBER.fullmatch(self.keys[stop - 1])
            if lacks_number and (
                stop - first == 1 or seats.find_seat(self.string(first, stop)) is not None
            ):
                self.player(seats, stop)
                raise self.error(f"{what} is missing after the name")
            seat = self.player(seats, max(first, stop - 1))
            if seat in numbers:
                raise self.error(f"{seats.players[seat]} is named twice", first)
            numbers[seat] = self.number(what, signed=True)
            if not self.maybe(*SEPARATORS):
                return tuple(sorted(numbers.items()))

    def end(self) -> None:
        if self:
            raise self.error(f"'{self.written(self.at, self.at + 1)}' is one word too many")
