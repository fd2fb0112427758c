"""Turns an error into problems at a line and column."""

from __future__ import annotations

from tablelog.domain.errors import Problem, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.words import MalformedError


def problems_of(error: MalformedError | TablelogError, line: int, column: int = 1) -> list[Problem]:
    """`column` is for an error that has none of its own."""
    if isinstance(error, MalformedError):
        return [Problem(line, error.column, error.message)]
    if isinstance(error.args[0], Message):
        return [Problem(line, column, error.args[0])]
    # An edition file's error has a line of text for each mistake in it.
    return [Problem(line, column, Message("{text}", text=text)) for text in str(error).split("\n")]
