"""Everything that tablelog refuses, each kind with its JSON code and exit status."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from tablelog.domain.data import Json
from tablelog.domain.messages import Message

# Not marked, since they have nothing to translate.
_AT, _PLACE, _LINES = "{where}: {problem}", "{source}:{line}:{column}", "{lines:lines}"
_ONE_SENTENCE, _TWO_SENTENCES = "{problem:clause}: {advice}", "{problem} {advice}"


class TablelogError(Exception):
    """A request that cannot be carried out; the message says why."""

    code = "usage"
    exit_status = 2
    advice = ""  # what would help on the command line, which alone adds it to the message
    advice_is_a_sentence = False  # and not a clause that ends the message

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[object, ...]:
        """For worker processes. The default would call a subclass with the wrong arguments."""
        return Exception.__new__, (type(self),), {**vars(self), "args": self.args}

    def on_the_command_line(self, advice: str, *, sentence: bool = False) -> Self:
        self.advice, self.advice_is_a_sentence = advice, sentence
        return self

    def with_advice(self) -> str:
        if not self.advice:
            return str(self)
        joining = _TWO_SENTENCES if self.advice_is_a_sentence else _ONE_SENTENCE
        return Message(joining, problem=str(self), advice=self.advice)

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

    def __init__(self, message: Message, partial: object = None) -> None:
        self.partial = partial  # the `Record` of what could be read, if anything could
        super().__init__(message)


class Problem(NamedTuple):
    """A place in a text and what is wrong there. Lines and columns count from 1."""

    line: int
    column: int
    message: Message

    def at(self, source: str) -> Message:
        where = Message(_PLACE, source=source, line=self.line, column=self.column)
        return Message(_AT, where=where, problem=self.message)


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
        super().__init__(_one_a_line(problem.at(source) for problem in self.problems))

    def details(self) -> Json:
        return {"errors": [problem._asdict() for problem in self.problems]}


class SheetError(TablelogError):
    """A spreadsheet cannot be read. Each mistake has its place, as "row 7, column C"."""

    code = "unreadable"

    def __init__(self, mistakes: Sequence[tuple[str, Message]], source: str) -> None:
        self.mistakes, self.source = mistakes, source
        super().__init__(_located(source, mistakes))

    def details(self) -> Json:
        return {"errors": [{"place": place, "message": reason} for place, reason in self.mistakes]}


class EditionError(TablelogError):
    """An edition has mistakes, each given as a key and a reason."""

    code = "edition"

    def __init__(self, mistakes: Sequence[tuple[str, Message]], source: str) -> None:
        self.mistakes, self.source = mistakes, source
        super().__init__(_located(source, mistakes))

    def details(self) -> Json:
        # A key is never translated, not even the place of a mistake in the TOML.
        return {"errors": [{"key": str(key), "message": reason} for key, reason in self.mistakes]}


class IllegalMoveError(TablelogError):
    """A well-formed line that the rules refuse. `rule` is the id of the first rule it breaks."""

    code = "illegal-move"
    exit_status = 1

    def __init__(self, message: Message, rule: str, nearest: Sequence[str] = ()) -> None:
        self.rule = rule
        self.nearest = list(nearest)
        super().__init__(message)

    def __str__(self) -> str:
        lines = [Message(_AT, where=self.rule, problem=self.message)]
        if self.nearest:
            lines.append(Message("Nearest legal moves: {moves:semicolons}", moves=self.nearest))
        return _one_a_line(lines)

    def details(self) -> Json:
        return {"rule": self.rule, "nearest": self.nearest}


def _one_a_line(messages: Iterable[Message]) -> Message:
    return Message(_LINES, lines=list(messages))


def _located(source: str, mistakes: Sequence[tuple[str, Message]]) -> Message:
    lines = [Message(_AT, where=where, problem=reason) for where, reason in mistakes]
    if source:
        lines = [Message(_AT, where=source, problem=line) for line in lines]
    return _one_a_line(lines)
