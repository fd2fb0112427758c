"""A line as someone typed it, and the canonical line that the lenient pass makes of it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.text.events_before import EventsBefore, no_events
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.spellings import Spellings
from tablelog.domain.text.words import (
    NUMBER,
    QUOTED,
    SEPARATORS,
    MalformedError,
    Token,
    TokenStream,
)

_GLUED = r"[^\W\d]{3,}(?=[0-9]+$)|[+-]?[0-9]+(?=[^\W\d]+$)"  # `rot3` and `5L`, but no slot


class Origin(NamedTuple):
    """The canonical text from `column` on was made of what was typed from `typed_column` on."""

    column: int
    typed_column: int
    is_verbatim: bool = False  # so each of its characters has a typed column of its own


class CanonicalLine(NamedTuple):
    """Without origins, it is the typed line itself."""

    text: str
    origins: Sequence[Origin] = ()

    def typed_column(self, column: int) -> int:
        """Where the user should look for a problem that the strict reader found at `column`."""
        for origin in reversed(self.origins):
            if origin.column <= column:
                shift = column - origin.column if origin.is_verbatim else 0
                return origin.typed_column + shift
        return column

    @contextmanager
    def typed_columns(self) -> Iterator[None]:
        """While the strict reader reads this line, its errors get the user's own columns."""
        try:
            yield
        except MalformedError as error:
            error.column = self.typed_column(error.column)
            raise


class TypedLine(TokenStream):
    """Whoever asks for a canonical word gets it for any of its spellings.

    A translator takes the typed tokens, and passes their canonical form to `write`.
    """

    # Also parts signs from the words that they touch.
    PATTERN = (
        rf"{QUOTED}|\.\.\.|[-=]>|[0-9]+(?=\.[A-Z])"
        r"|(?:(?!->)[^\s,;:/()#£=→|*!.]|(?<=\w)\.(?=\w))+|\S"
    )

    def __init__(
        self, text: str, start: int, spellings: Spellings, before: EventsBefore = no_events
    ) -> None:
        super().__init__(text, start)
        self.spellings, self.before = spellings, before
        self._canonical = ""
        self._origins: list[Origin] = []

    def _split(self) -> list[str]:
        return [token.key for token in self.tokens]

    def keep_comment_as_words(self) -> None:
        """For a line in which `#` begins no comment."""
        if self.comment:
            start = len(self.text.rstrip()) - len(self.comment)
            self.tokens.extend(self.scan(start, comments=False))
            self.keys, self.stop = self._split(), len(self.tokens)
            self.comment = ""

    def _match(self, valid: Collection[str], index: int) -> tuple[str, int] | None:
        """The valid word that is spelt from that token on, and how many tokens it takes."""
        if index >= self.stop:
            return None
        found = self.spellings.match(self.keys, index, valid)
        if not found and (glued := re.match(_GLUED, self.keys[index])):
            found = self.spellings.match([glued[0]], 0, valid)
            if found:
                self._unglue(index, glued.end())
        return found

    def _unglue(self, index: int, length: int) -> None:
        key, start, end = self.tokens[index]
        middle = end - (len(key) - length)
        head, tail = Token(key[:length], start, middle), Token(key[length:], middle, end)
        self.tokens[index : index + 1] = head, tail
        self.keys[index : index + 1] = head.key, tail.key
        self.stop += 1

    def sees(self, *keys: str, ahead: int = 0) -> str | None:
        found = self._match(keys, self.at + ahead)
        return found[0] if found else None

    def _take_one_of(self, valid: Collection[str]) -> str | None:
        found = self._match(valid, self.at)
        if found is None:
            return None
        word, length = found
        self.at += length
        return word

    def maybe(self, *keys: str) -> str | None:
        return self._take_one_of(keys)

    def word(self, what: str, valid: Collection[str], remark: Message | None = None) -> str:
        word = self._take_one_of(valid)
        if word is None:
            raise self._none_of(what, valid, remark)
        return word

    def skip(self, *keys: str) -> bool:
        """Pass over words that people add, and that the canonical line lacks."""
        first = self.at
        while self.maybe(*keys):
            pass
        return self.at > first

    def at_number(self, ahead: int = 0) -> bool:
        glued = re.match(_GLUED, self.peek(ahead) or "")
        if glued and NUMBER.fullmatch(glued[0]):
            self._unglue(self.at + ahead, glued.end())
        return super().at_number(ahead)

    def number(self, what: str, *, signed: bool = False) -> int:
        self.at_number()  # parts the number from a unit that is glued to it
        return super().number(what, signed=signed)

    def seats_called(self, seats: Seats, name: str) -> Sequence[int]:
        return seats.called(name)

    def end(self) -> None:
        self.skip(".", "!", "*", *SEPARATORS)
        super().end()

    def write(self, canonical: object, first: int | None = None) -> None:
        """Add to the canonical line what came from the token `first`, or from the last taken."""
        text = str(canonical)
        if self._canonical and text not in (":", ","):
            self._canonical += " "
        typed_column = self.column(max(self.at - 1, 0) if first is None else first)
        self._origins.append(Origin(len(self._canonical) + 1, typed_column))
        self._canonical += text

    def copy_if(self, *keys: str) -> str | None:
        """Take and write the next word, if it is one of these."""
        first = self.at
        word = self.maybe(*keys)
        if word:
            self.write(word, first)
        return word

    def copy_word(self, what: str, valid: Collection[str], remark: Message | None = None) -> str:
        first = self.at
        word = self.word(what, valid, remark)
        self.write(word, first)
        return word

    def copy_number(self, what: str, *, signed: bool = False) -> None:
        self.number(what, signed=signed)
        self.write(self.keys[self.at - 1])

    def copy_as_typed(self) -> None:
        """The next token, if there is one."""
        if self:
            self.write(self.written(self.at, self.at + 1), self.at)
            self.at += 1

    def write_seat(self, seat: int, first: int) -> None:
        """As `p1`, which unlike a name never needs quotes and cannot run into the next word."""
        self.write(f"p{seat + 1}", first)

    def copy_player(self, seats: Seats) -> int:
        first = self.at
        seat = self.leading_player(seats)
        self.write_seat(seat, first)
        return seat

    def canonical(self, tail: str = "") -> CanonicalLine:
        """What was written, and then a comment or free text."""
        end = Origin(len(self._canonical) + 1, self.column(self.stop))
        return CanonicalLine(f"{self._canonical} {tail}".strip(), [*self._origins, end])
