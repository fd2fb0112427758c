"""Splits a canonical line into tokens, and quotes the names that would not survive that."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import orjson

from tablelog.domain import limits
from tablelog.domain.messages import Message, template
from tablelog.domain.text.normalising import fold, plain, tidy
from tablelog.domain.text.seats import Seats

SEPARATORS = (",", ";")
SKIP = ("...", "\u2026")
_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'
QUOTED = (
    r'(?P<quoted>"(?:[^"\\]|\\.)*+"'
    rf"|[{_QUOTES[1:]}](?:[^{_QUOTES}\\]|\\.)*+[{_QUOTES}])"
)
NUMBER = re.compile(rf"[+-]?[0-9]{{1,{limits.DIGITS}}}")
_SIGNS = ",;:/()#"  # each is a token of its own
_NOT_IN_PLAIN_NAMES = frozenset(",;:#" + _QUOTES)
_MOST_LISTED = 12  # valid words in a message


class MalformedError(Exception):
    def __init__(self, column: int, message: Message) -> None:
        super().__init__(message)
        self.column, self.message = column, message


class UnknownWordError(MalformedError):
    """`what` is the template of a noun, such as "slot". A hint may offer one of `valid`.

    `advice` is for when there is no hint. `remark` is a further sentence, with a hint or without.
    """

    def __init__(
        self,
        column: int,
        what: str,
        word: str,
        valid: Collection[str],
        advice: Message | None = None,
        remark: Message | None = None,
    ) -> None:
        message = Message("unknown {what} '{word}'", what=Message(what), word=word[:80])
        super().__init__(column, message)
        self.word, self.valid, self.advice, self.remark = word, valid, advice, remark


class Token(NamedTuple):
    key: str  # folded; empty for a quoted string, which is never a keyword
    start: int
    end: int


def quote(text: str) -> str:
    return orjson.dumps(text).decode()


@lru_cache(maxsize=1024)
def write_name(name: str) -> str:
    needs_quotes = not name.isprintable() or not _NOT_IN_PLAIN_NAMES.isdisjoint(name)
    return quote(name) if needs_quotes else name


def names_of(seats: Seats) -> list[str]:
    """The players' names, in full and in part, as a hint may offer them."""
    parts = (part for name in seats.players for part in name.replace(",", " ").split())
    return list(dict.fromkeys(map(write_name, (*seats.players, *parts))))


def unknown_player(column: int, name: str, seats: Seats) -> MalformedError:
    advice = Message("the players are {names:and}", names=list(map(write_name, seats.players)))
    return UnknownWordError(column, template("player"), name, names_of(seats), advice)


class TokenStream:
    """The tokens of one line, taken from left to right. `at` is the index of the next one.

    With `comments`, the tokens end at a `#` and `comment` holds the rest. Wherever a method takes
    `what`, that is the template of a noun phrase, for the error's message.
    """

    PATTERN = rf"{QUOTED}|[{_SIGNS}]|[^\s{_SIGNS}]+"

    def __init__(self, text: str, start: int = 0, *, comments: bool = True) -> None:
        self.text = text
        self.comment = ""
        self.at = 0
        self._start, self._comments = start, comments
        self._tokens: list[Token] | None = None
        self.keys = self._split()
        self.stop = len(self.keys)

    def _split(self) -> list[str]:
        text = self.text
        if not text.isascii() or '"' in text or "#" in text:
            return [token.key for token in self.tokens]
        # Much faster, and only an error or a long name needs to know the columns.
        text = text[self._start :].lower()
        for sign in _SIGNS:
            if sign in text:
                text = text.replace(sign, f" {sign} ")
        return text.split()

    @property
    def tokens(self) -> list[Token]:
        if self._tokens is None:
            self._tokens = self.scan(self._start, comments=self._comments)
        return self._tokens

    def scan(self, start: int, *, comments: bool) -> list[Token]:
        tokens = []
        for found in re.compile(self.PATTERN).finditer(self.text, start):
            if comments and found[0] == "#":
                self.comment = self.text[found.start() :].rstrip()
                break
            key = "" if found["quoted"] else plain(found[0]).casefold()
            tokens.append(Token(key, found.start(), found.end()))
        return tokens

    def __bool__(self) -> bool:
        return self.at < self.stop

    def peek(self, ahead: int = 0) -> str | None:
        return self.keys[self.at + ahead] if self.at + ahead < self.stop else None

    def find(self, *keys: str) -> int:
        """The index of the next of these tokens, or `stop`."""
        for index in range(self.at, self.stop):
            if self.keys[index] in keys:
                return index
        return self.stop

    def written(self, first: int, stop: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[stop - 1].end]

    def column(self, index: int) -> int:
        """Of that token, or just past the last."""
        if index < len(self.tokens):
            return self.tokens[index].start + 1
        return self.tokens[-1].end + 1 if self.tokens else 1

    def error(self, message: Message, index: int | None = None) -> MalformedError:
        return MalformedError(self.column(self.at if index is None else index), message)

    def missing(self, what: str) -> MalformedError:
        return self.error(Message("{what} is missing", what=Message(what)))

    def unknown(
        self,
        what: str,
        valid: Collection[str],
        advice: Message | None = None,
        remark: Message | None = None,
    ) -> MalformedError:
        """The error for the next token."""
        if not (advice or remark) and len(valid) <= _MOST_LISTED:
            advice = Message("write {words:or}", words=list(valid))
        word = self.written(self.at, self.at + 1)
        return UnknownWordError(self.column(self.at), what, word, valid, advice, remark)

    def sees(self, *keys: str, ahead: int = 0) -> str | None:
        """Which of these words stands next."""
        key = self.peek(ahead)
        return key if key in keys else None

    def maybe(self, *keys: str) -> str | None:
        """Take the next token if it is one of these."""
        if self.at >= self.stop or (key := self.keys[self.at]) not in keys:
            return None
        self.at += 1
        return key

    def word(self, what: str, valid: Collection[str], remark: Message | None = None) -> str:
        """Take the next token, which must be one of `valid`."""
        if self.at >= self.stop or (key := self.keys[self.at]) not in valid:
            raise self._none_of(what, valid, remark)
        self.at += 1
        return key

    def _none_of(self, what: str, valid: Collection[str], remark: Message | None) -> MalformedError:
        if self:
            return self.unknown(what, valid, remark=remark)
        noun = Message(what)
        if len(valid) > _MOST_LISTED:
            return self.error(Message("the {what} is missing", what=noun))
        return self.error(
            Message("the {what} is missing: {words:or}", what=noun, words=list(valid))
        )

    def expect(self, key: str) -> None:
        if self.maybe(key):
            return
        if not self:
            raise self.error(Message("'{word}' should stand here", word=key))
        found = self.written(self.at, self.at + 1)
        raise self.error(
            Message("'{word}' should stand here, not '{found}'", word=key, found=found)
        )

    def take(self, what: str) -> str:
        """Take the next token, as it was written."""
        if not self:
            raise self.missing(what)
        self.at += 1
        return self.written(self.at - 1, self.at)

    def at_number(self, ahead: int = 0) -> bool:
        return bool(NUMBER.fullmatch(self.peek(ahead) or ""))

    def number(self, what: str, *, signed: bool = False) -> int:
        key = self.keys[self.at] if self.at < self.stop else ""
        if NUMBER.fullmatch(key) and (signed or key.isdigit()):
            self.at += 1
            return int(key)
        if signed:
            text = template(
                "{what} must be a whole number, of at most {digits} digits, not '{found}'"
            )
        else:
            text = template(
                "{what} must be a whole number from 0 up, of at most {digits} digits, not '{found}'"
            )
        message = Message(text, what=Message(what), digits=limits.DIGITS, found=self.take(what))
        raise self.error(message, self.at - 1)

    def string(self, first: int, stop: int) -> str:
        """Some tokens as one text: a JSON string's content, or the words as written."""
        written = self.written(first, stop)
        if stop - first > 1 or self.tokens[first].key:
            return tidy(written)
        content = " ".join(written[1:-1].split())
        try:
            return tidy(orjson.loads(f'"{content}"'))
        except orjson.JSONDecodeError:
            message = Message("this is not a valid JSON string; write \\ as \\\\")
            raise self.error(message, first) from None

    def name(self, stop: int, what: str = template("a name")) -> str:
        """Take the tokens up to `stop` as one text."""
        name = self.string(self.at, stop) if stop > self.at else ""
        if not name:
            raise self.missing(what)
        self.at = stop
        return name

    def seats_called(self, seats: Seats, name: str) -> Sequence[int]:
        seat = seats.find_seat(name)
        return () if seat is None else (seat,)

    def player(self, seats: Seats, stop: int) -> int:
        """Take the tokens up to `stop` as a player's name."""
        first = self.at
        if stop == first + 1 <= self.stop and self.keys[first] in seats.seats:
            self.at = stop
            return seats.seats[self.keys[first]]
        name = self.name(stop, template("a player's name"))
        called = self.seats_called(seats, name)
        if len(called) > 1:
            raise self.error(seats.ambiguous_name(name), first)
        if not called:
            raise unknown_player(self.column(first), self.written(first, stop), seats)
        return called[0]

    def name_ends(self, seats: Seats) -> list[int]:
        """Where a player's name that begins here could end, the farthest first."""
        longest = max(len(fold(name)) for name in seats.players)
        stops = range(min(self.stop, self.at + longest), self.at, -1)
        return [stop for stop in stops if self.seats_called(seats, self.string(self.at, stop))]

    def leading_player(self, seats: Seats) -> int:
        """Take the longest run of tokens that is a player's name."""
        ends = self.name_ends(seats)
        return self.player(seats, ends[0] if ends else min(self.at + 1, self.stop))

    def end(self) -> None:
        if self.at < self.stop:
            word = self.written(self.at, self.at + 1)
            raise self.error(Message("'{word}' is one word too many", word=word))
