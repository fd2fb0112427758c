"""A cursor over the words of one line, which knows the column of each."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import orjson

from tablelog.domain import limits
from tablelog.domain.events.lines import Event
from tablelog.domain.events.refs import Ref
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.spellings import Spellings
from tablelog.domain.text.typed import fold, plain, tidy

V = TypeVar("V")

# What was played before the step with this reference, or before the line that is being read.
Above = Callable[[Ref | None], Sequence[Event]]

SEPARATORS = (",", ";")
SKIP = ("...", "\u2026")
_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'
_QUOTED = (
    r'(?P<quoted>"(?:[^"\\]|\\.)*+"'
    rf"|[{_QUOTES[1:]}](?:[^{_QUOTES}\\]|\\.)*+[{_QUOTES}])"
)
_UNQUOTED = re.compile(r"[,;:/()#]|[^\s,;:/()#]+")
_TOKEN = re.compile(f"{_QUOTED}|{_UNQUOTED.pattern}")
# Also parts signs from the words that they touch. Compiled on first use, by `re`'s own cache.
_TYPED_TOKEN = (
    rf"{_QUOTED}|\.\.\.|[-=]>|[0-9]+(?=\.[A-Z])"
    r"|(?:(?!->)[^\s,;:/()#£=→|*!.]|(?<=\w)\.(?=\w))+|\S"
)
_GLUED = r"[^\W\d]{3,}(?=[0-9]+$)|[+-]?[0-9]+(?=[^\W\d]+$)"  # `rot3` and `5L`, but no slot
_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{limits.DIGITS}}}")
_FEW = 12  # valid words that a message lists


class MalformedError(Exception):
    def __init__(self, column: int, message: str) -> None:
        super().__init__(message)
        self.column = column


class UnknownWordError(MalformedError):
    """`valid` may be tried in the place of `word`; `advice` is for when none of them serves."""

    def __init__(
        self, column: int, what: str, word: str, valid: Collection[str], advice: str = ""
    ) -> None:
        super().__init__(column, f"unknown {what} '{word[:80]}'")
        self.word, self.valid, self.advice = word, valid, advice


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


def names_of(seats: Seats) -> list[str]:
    """As a line may call the players, in full or in part."""
    parts = (part for name in seats.players for part in name.replace(",", " ").split())
    return list(dict.fromkeys(map(write_name, (*seats.players, *parts))))


def unknown_player(column: int, name: str, seats: Seats) -> MalformedError:
    advice = f"; the players are {listed(map(write_name, seats.players))}"
    return UnknownWordError(column, "player", name, names_of(seats), advice)


def nothing_above(ref: Ref | None = None) -> Sequence[Event]:
    return ()


class Words:
    """With `comments`, the words end at a `#` and `comment` holds the rest.

    With `spellings`, the line is taken as people type it: whoever asks for a canonical word also
    gets it for any of its spellings, and `skip` passes over what adds nothing.
    """

    def __init__(
        self,
        text: str,
        start: int = 0,
        *,
        comments: bool = True,
        spellings: Spellings | None = None,
        above: Above = nothing_above,
    ) -> None:
        self.text, self.spellings, self.above = text, spellings, above
        self.comment = ""
        self.at = 0
        self._start, self._comments = start, comments
        self._tokens: list[Token] | None = None
        if spellings or not text.isascii() or '"' in text or "#" in text:
            self.keys = [token.key for token in self.tokens]
        else:  # Most lines are plain and right, and nobody asks where their words stand.
            self.keys = _UNQUOTED.findall(text.lower(), start)
        self.stop = len(self.keys)

    @property
    def tokens(self) -> list[Token]:
        if self._tokens is None:
            self._tokens, pattern = [], re.compile(_TYPED_TOKEN) if self.spellings else _TOKEN
            for found in pattern.finditer(self.text, self._start):
                if self._comments and found[0] == "#":
                    self.comment = self.text[found.start() :].rstrip()
                    break
                key = "" if found["quoted"] else plain(found[0]).casefold()
                self._tokens.append(Token(key, *found.span()))
        return self._tokens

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

    def unknown(self, what: str, valid: Collection[str], advice: str = "") -> MalformedError:
        """For the next word."""
        if not advice and len(valid) <= _FEW:
            advice = f"; write {listed(valid, 'or')}"
        column, word = self.tokens[self.at].start + 1, self.written(self.at, self.at + 1)
        return UnknownWordError(column, what, word, valid, advice)

    def _match(self, valid: Collection[str], at: int) -> tuple[str, int] | None:
        if at >= self.stop:
            return None
        if self.spellings is None:
            return (self.keys[at], 1) if self.keys[at] in valid else None
        found = self.spellings.match(self.keys, at, valid)
        if not found and (glued := re.match(_GLUED, self.keys[at])):
            found = self.spellings.match([glued[0]], 0, valid)
            if found:
                self._part(at, len(self.keys[at]) - glued.end())
        return found

    def _part(self, at: int, tail: int) -> None:
        key, start, end = self.tokens[at]
        parts = Token(key[:-tail], start, end - tail), Token(key[-tail:], end - tail, end)
        self.tokens[at : at + 1], self.keys[at : at + 1] = parts, [part.key for part in parts]
        self.stop += 1

    def sees(self, *keys: str, ahead: int = 0) -> str | None:
        """Which of these words stands next."""
        found = self._match(keys, self.at + ahead)
        return found[0] if found else None

    def maybe(self, *keys: str) -> str | None:
        if not self.spellings:
            if self.at >= self.stop or (key := self.keys[self.at]) not in keys:
                return None
            self.at += 1
            return key
        found = self._match(keys, self.at)
        if found is None:
            return None
        self.at += found[1]
        return found[0]

    def skip(self, *keys: str) -> bool:
        """Pass over words that people add, and that the canonical line lacks."""
        if not self.spellings:
            return False
        first = self.at
        while self.maybe(*keys):
            pass
        return self.at > first

    def bring_forward(self, first: int, middle: int) -> None:
        """Go back to `first`, with the words from `middle` up to here put before the others."""
        self.tokens[first : self.at] = self.tokens[middle : self.at] + self.tokens[first:middle]
        self.keys, self.at = [token.key for token in self.tokens], first

    def take(self, what: str) -> str:
        """The next word as it was written."""
        if not self:
            raise self.error(f"{what} is missing")
        self.at += 1
        return self.written(self.at - 1, self.at)

    def word(self, what: str, valid: Collection[str], advice: str = "") -> str:
        if self.at >= self.stop:
            choices = f": {listed(valid, 'or')}" if len(valid) <= _FEW else ""
            raise self.error(f"the {what} is missing{choices}")
        found = self._match(valid, self.at)
        if found is None:
            raise self.unknown(what, valid, advice)
        self.at += found[1]
        return found[0]

    def lookup(self, what: str, meanings: Mapping[str, V]) -> V:
        return meanings[self.word(what, meanings)]

    def expect(self, key: str) -> None:
        if not self.maybe(key):
            found = f", not '{self.written(self.at, self.at + 1)}'" if self else ""
            raise self.error(f"'{key}' should stand here{found}")

    def at_number(self, ahead: int = 0) -> bool:
        key = self.peek(ahead) or ""
        if self.spellings and (glued := re.match(_GLUED, key)) and _NUMBER.fullmatch(glued[0]):
            self._part(self.at + ahead, len(key) - glued.end())
            return True
        return bool(_NUMBER.fullmatch(key))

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

    def seats_called(self, seats: Seats, stop: int) -> Sequence[int]:
        """Those whom the words from here to `stop` could name."""
        return self._called(seats, self.string(self.at, stop))

    def _called(self, seats: Seats, name: str) -> Sequence[int]:
        if self.spellings:
            return seats.called(name)
        seat = seats.find_seat(name)
        return () if seat is None else (seat,)

    def player(self, seats: Seats, stop: int) -> int:
        first = self.at
        if stop == first + 1 <= self.stop and self.keys[first] in seats.seats:
            self.at = stop
            return seats.seats[self.keys[first]]
        name = self.name(stop, "a player's name")
        called = self._called(seats, name)
        if len(called) > 1:
            raise self.error(seats.shared(name) or "", first)
        if not called:
            column = self.tokens[first].start + 1
            raise unknown_player(column, self.written(first, stop), seats)
        return called[0]

    def name_ends(self, seats: Seats) -> list[int]:
        """Where a player's name that begins here could end, the farthest first."""
        longest = max(len(fold(name)) for name in seats.players)
        stops = range(min(self.stop, self.at + longest), self.at, -1)
        return [stop for stop in stops if self.seats_called(seats, stop)]

    def leading_player(self, seats: Seats) -> int:
        """The longest run of words from here that is a player's name."""
        return self.player(seats, next(iter(self.name_ends(seats)), min(self.at + 1, self.stop)))

    def end(self) -> None:
        self.skip(".", "!", "*", *SEPARATORS)
        if self:
            raise self.error(f"'{self.written(self.at, self.at + 1)}' is one word too many")
