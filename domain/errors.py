"""Everything that tablelog refuses, each kind with its JSON code and exit status."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from tablelog.domain.data import Json


class TablelogError(Exception):
    """A request that cannot be carried out; the message says why."""

    code = "usage"
    exit_status = 2
    flags = ""  # what would help on the command line, which alone adds it to the message

    def on_the_command_line(self, flags: str) -> Self:
        self.flags = flags
        return self

    def details(self) -> Json:
        """What a script can read beside the code and the message."""
        return {}


class NotFoundError(TablelogError):
    """No such file, game, branch, step, player or rule."""

    code = "not-found"


class ConflictError(TablelogError):
    """The request contradicts what is already stored."""

    code = "conflict"


class StoreError(TablelogError):
    """The store failed, which says nothing about any game."""

    code = "store"
    exit_status = 70


class DamagedError(StoreError):
    """One stored game cannot be read whole. The others are not touched by it."""

    def __init__(self, message: str, partial: object = None) -> None:
        self.partial = partial  # the `Record` of what could be read, if anything could
        super().__init__(message)


class Problem(NamedTuple):
    """A place in a text and what is wrong there. Lines and columns count from 1."""

    line: int
    column: int
    message: str

    def at(self, source: str) -> str:
        return f"{source}:{self.line}:{self.column}: {self.message}"


class UnreadableError(TablelogError):
    """The text is not a record. `problems` lists every line that is not well formed."""

    code = "unreadable"

    def __init__(
        self, problems: Iterable[Problem], source: str = "<text>", partial: object = None
    ) -> None:
        self.problems = sorted(problems)
        self.source = source
        # The `Record` of what could be read, so that a seal can still be checked against it.
        self.partial = partial
        super().__init__(self.problems, source)

    def __str__(self) -> str:
        return "\n".join(problem.at(self.source) for problem in self.problems)

    def details(self) -> Json:
        return {"errors": [problem._asdict() for problem in self.problems]}


class SheetError(TablelogError):
    """A spreadsheet cannot be read. Each mistake has its place, as "row 7, column C"."""

    code = "unreadable"

    def __init__(self, mistakes: Sequence[tuple[str, str]], source: str) -> None:
        self.mistakes, self.source = mistakes, source
        super().__init__(mistakes, source)

    def __str__(self) -> str:
        source = f"{self.source}: " * bool(self.source)
        return "\n".join(f"{source}{place}: {reason}" for place, reason in self.mistakes)

    def details(self) -> Json:
        return {"errors": [{"place": place, "message": reason} for place, reason in self.mistakes]}


class EditionError(TablelogError):
    """An edition has mistakes, each given as a key and a reason."""

    code = "edition"

    def __init__(self, mistakes: Sequence[tuple[str, str]], source: str) -> None:
        self.mistakes = mistakes
        self.source = source
        super().__init__(mistakes, source)

    def __str__(self) -> str:
        return "\n".join(f"{self.source}: {key}: {reason}" for key, reason in self.mistakes)

    def details(self) -> Json:
        return {"errors": [{"key": key, "message": reason} for key, reason in self.mistakes]}


class IllegalMoveError(TablelogError):
    """A well-formed line that the rules refuse. `rule` is the id of the first rule it breaks."""

    code = "illegal-move"
    exit_status = 1

    def __init__(self, message: str, rule: str, nearest: Sequence[str] = ()) -> None:
        self.message = message
        self.rule = rule
        self.nearest = list(nearest)
        super().__init__(message, rule, self.nearest)

    def __str__(self) -> str:
        hint = f"\nNearest legal moves: {'; '.join(self.nearest)}" if self.nearest else ""
        return f"{self.rule}: {self.message}{hint}"

    def details(self) -> Json:
        return {"rule": self.rule, "nearest": self.nearest}
