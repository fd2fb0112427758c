"""Splits a header into its title, fields, comments and meta, without asking what they mean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.notation.meta import META, read_meta
from tablelog.domain.notation.strict.line import check_length
from tablelog.domain.record.record import EARLIER
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.text.words import MalformedError

SETUP_KEYS = ("format", "game", "edition", "players", "option")
SINGLE_KEYS = ("format", "game", "edition", "players", "id")  # each may stand only once
KNOWN_KEYS = (*SETUP_KEYS, "id", "tournament", "stage", "table", "date")
# A round, result, place line, claim or ruling, of which the first ends the header.
FIRST_LINE_OF_BODY = re.compile(
    r"\s*(?:(?:round|result)\b[^:#\"\u201c\u201e]*(?:$|[#\"\u201c\u201e])"
    r"|place\s(?:[^:#\"]|\"(?:[^\"\\]|\\.)*+\")+\s[0-9]+\s*(?:$|#)"
    r"|(?:claim|ruling\s.*)\sby\s)",
    re.IGNORECASE,
)


class Field(NamedTuple):
    """A `key: value` line."""

    key: str
    value: str
    line: int
    text: str  # the whole line
    start: int  # where the value begins in `text`

    @property
    def value_column(self) -> int:
        return len(self.text) - len(self.text[self.start :].lstrip()) + 1


def stored_key(written: str) -> str:
    """A known key is kept in lower case, and any other as it was written."""
    folded = fold(written)
    return folded if folded in KNOWN_KEYS else tidy(written)


class HeaderLines:
    def __init__(self, lines: Sequence[str]) -> None:
        self.length = 0  # in lines; comments below the last field belong to the body
        self.title: list[str] = []
        self.fields: list[Field] = []
        self.comments: list[tuple[str, str]] = []  # each with the key of the line below it
        self.seals: list[Json] = []
        self.earlier: dict[str, str] = {}  # each text by its number
        self.meta: Json = {}
        self.problems: list[Problem] = []
        self._collect(lines)

    def field(self, key: str) -> Field | None:
        for field in self.fields:
            if field.key == key:
                return field
        return None

    def _collect(self, lines: Sequence[str]) -> None:
        comments = []
        for number, text in enumerate(lines, 1):
            if number > limits.HEADER_LINES:
                most = limits.HEADER_LINES
                message = Message("a header may have at most {most:,} lines", most=most)
                raise UnreadableError([*self.problems[:10], Problem(number, 1, message)])
            if text.lstrip().startswith("#"):
                comments.append(text.strip())
            elif self.fields and FIRST_LINE_OF_BODY.match(text):
                return
            elif text.strip():
                try:
                    self._add(text, number)
                except MalformedError as error:
                    self.problems.append(Problem(number, error.column, error.message))
                key = self.fields[-1].key if self.fields else "format"
                self.comments += [(key, comment) for comment in comments]
                self.length, comments = number, []

    def _add(self, text: str, number: int) -> None:
        check_length(text)
        written, colon, value = text.partition(":")
        if META.match(text):
            meta = read_meta(text)
            if meta.keys() == {EARLIER, "text"}:
                version = str(meta.pop(EARLIER))
                self.earlier[version] = self.earlier.get(version, "") + str(meta.pop("text"))
            if "seal" in meta:
                self.seals.append(meta.pop("seal"))
            self.meta.update(meta)
        elif colon and FIRST_LINE_OF_BODY.match(text):
            message = Message("this line stands above the header; move it below `round 1`")
            raise MalformedError(1, message)
        elif colon and written.strip():
            key = stored_key(written)
            if key in SINGLE_KEYS and self.field(key):
                raise MalformedError(1, Message("the header has a second '{key}' line", key=key))
            self.fields.append(Field(key, tidy(value), number, text, len(written) + 1))
        elif self.fields:
            message = Message(
                "a header line reads `key: value`; the game begins with a line such as `round 1`"
            )
            raise MalformedError(1, message)
        else:
            self.title.append(tidy(text))
