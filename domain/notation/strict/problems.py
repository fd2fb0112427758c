"""Turns an error into problems at a line and column."""

from __future__ import annotations

from tablelog.domain.errors import EditionError, Problem, TablelogError, UnreadableError
from tablelog.domain.text.words import MalformedError


def problems_of(error: MalformedError | TablelogError, line: int, column: int = 1) -> list[Problem]:
    """`column` is for an error that has none of its own."""
    if isinstance(error, MalformedError):
        return [Problem(line, error.column, error.message)]
    if isinstance(error, EditionError | UnreadableError):
        return [Problem(line, column, message) for message in error.message.facts["lines"]]
    return [Problem(line, column, error.message)]
