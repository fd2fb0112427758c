"""Reads a whole record. Reading is not judging: only lines that are not well formed fail."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, TablelogError, UnreadableError
from tablelog.domain.events.lines import Claim, Comment
from tablelog.domain.events.refs import STEP, match_ref
from tablelog.domain.events.rulings import Assign, Ruling
from tablelog.domain.notation.header import EditionFinder, OtherEdition, ReadHeader, read_header
from tablelog.domain.notation.lines import (
    META,
    check_length,
    read_entry,
    read_meta,
    remembered_action,
    take_speaker,
)
from tablelog.domain.record.implied_edition import dealt_from
from tablelog.domain.record.numbering import all_lines
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.rules.game import Games
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import fold, split_lines
from tablelog.domain.text.words import MalformedError, Words, write_name

_BRANCH_NAME = re.compile(r"\w[\w.-]{0,59}")
_MOST_PROBLEMS = 1_000
_LONGEST_REMEMBERED = 100


def read_record(
    text: str,
    games: Games,
    source: str = "<text>",
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    read_top = partial(read_header, games=games, find_edition=find_edition, instead=instead)
    read = partial(_read, text, source, read_top)
    record = read(None)
    header = record.header
    if header.edition or header.seals or header.pinned:
        return record
    if (edition := dealt_from(record)) != header.implied_edition:
        with suppress(UnreadableError):  # Some line names a card that only the newest has.
            return read(edition)
    return record


def _read(
    text: str, source: str, read_top: Callable[..., ReadHeader], unnamed: str | None
) -> Record:
    if len(text) > limits.FILE_BYTES:
        message = f"the text is longer than the limit of {limits.FILE_BYTES:,} characters"
        raise UnreadableError([Problem(1, 1, message)], source)
    if not text.strip("\ufeff \t\r\n"):
        raise UnreadableError([Problem(1, 1, "this is empty, so it is not a record")], source)
    lines, record = split_lines(text), None
    try:
        header, length, problems, warnings = read_top(lines, unnamed=unnamed)
        body = _Body(header.setup, problems)
        body.read(lines, length)
        record = Record(header, tuple(body.main), body.finished_branches(), tuple(warnings))
        if not problems and all(type(entry.event) is Comment for entry in body.main):
            problems.append(Problem(length, 1, "nothing follows the header: no round, no result"))
        if problems:
            raise UnreadableError(problems)
        if body.has_pointers:
            check_pointers(record)
    except UnreadableError as error:
        raise UnreadableError(error.problems, source, record) from None
    return record


def check_pointers(record: Record) -> None:
    """Every label, fork and ruling must point at a line that is there."""
    for _ in all_lines(record):
        pass
    for entry in record.entries:
        for _, name in entry.event.shares if isinstance(entry.event, Assign) else ():
            try:
                record.ancestry(name)
            except TablelogError as error:
                raise UnreadableError([Problem(entry.line or 1, 1, str(error))]) from None


def check_branch_name(name: str) -> None:
    if not _BRANCH_NAME.fullmatch(name) or fold(name) == MAIN:
        raise TablelogError(
            f"'{name}' cannot name a branch: use up to 60 letters, digits, '-', '_' and '.', "
            f"and not '{MAIN}', which is the game itself"
        )


def _merged(meta: Json | None, more: Json) -> Json:
    if len(merged := {**(meta or {}), **more}) > limits.META_KEYS:
        raise MalformedError(1, f"a line's meta may have at most {limits.META_KEYS} keys")
    return merged


class _Body:
    def __init__(self, setup: Setup, problems: list[Problem]) -> None:
        self.setup = setup
        self.problems = problems
        self.main: list[Entry] = []
        self.branches: dict[str, tuple[Branch, list[Entry]]] = {}
        self.current = self.main
        self.above = self.main  # holds the line that a `meta` line would be about
        self.rulings = 0
        self.has_pointers = False

    def read(self, lines: Sequence[str], start: int) -> None:
        setup, may_be_too_long = self.setup, len(lines) > _MOST_PROBLEMS
        seats = {write_name(name): seat for seat, name in enumerate(setup.players)}
        for number, text in enumerate(lines[start:], start + 1):
            name, colon, rest = text.partition(":")
            try:
                if colon and name in seats and "#" not in rest and len(rest) < _LONGEST_REMEMBERED:
                    shift = len(name) + 1
                    step = remembered_action(setup.rules, setup.edition, seats[name], rest)
                    self.above = self.current
                    self.current.append(Entry(step, number))
                elif text and not text.isspace():
                    shift = 0
                    self._read_line(text, number)
            except MalformedError as error:
                self.problems.append(Problem(number, error.column + shift, str(error)))
            if may_be_too_long and (
                len(self.current) > limits.LINES_OF_ONE_GAME or len(self.problems) > _MOST_PROBLEMS
            ):
                message = (
                    f"reading stops here: a game may have at most {limits.LINES_OF_ONE_GAME:,} "
                    f"lines, and at most {_MOST_PROBLEMS:,} problems are listed"
                )
                self.problems.append(Problem(number, 1, message))
                return

    def _read_line(self, text: str, number: int) -> None:
        check_length(text)
        meta_line = META.match(text)
        if meta_line or text.lstrip()[:6].lower() == "branch":
            words = Words(text)
            if take_speaker(self.setup, words) is None:
                if meta_line:
                    self._attach(read_meta(text, meta_line.end()))
                    return
                if words.maybe("branch"):
                    self._open_branch(words, number)
                    return
        entry = read_entry(self.setup, text, number)
        self.rulings += isinstance(entry.event, Ruling)
        if self.rulings > limits.RULINGS:
            raise MalformedError(1, f"a game may have at most {limits.RULINGS} rulings")
        self.has_pointers |= bool(entry.label or self.rulings)
        owner = self.main if isinstance(entry.event, Claim | Ruling) else self.current
        owner.append(entry)
        if type(entry.event) is not Comment:
            self.above = owner

    def _attach(self, meta: dict[str, object]) -> None:
        for place in reversed(range(len(self.above))):
            entry = self.above[place]
            if type(entry.event) is not Comment:
                self.above[place] = entry._replace(meta=_merged(entry.meta, meta))
                return
        if self.branches:
            key, (branch, entries) = next(reversed(self.branches.items()))
            self.branches[key] = branch._replace(meta=_merged(branch.meta, meta)), entries

    def _open_branch(self, words: Words, number: int) -> None:
        # Even if this line is bad, the lines below it are not the game's own.
        self.current = self.above = []
        self.has_pointers = True
        name = words.take("the branch's name")
        try:
            check_branch_name(name)
        except TablelogError as error:
            raise words.error(str(error), 1) from None
        if fold(name) in self.branches:
            raise words.error(f"there is already a branch called '{name}'", 1)
        if len(self.branches) >= limits.BRANCHES:
            raise words.error(f"a game may have at most {limits.BRANCHES:,} branches", 0)
        words.expect("before")
        parent, _, written = words.take("the step that the branch replaces").rpartition("@")
        fork = match_ref(written)
        if fork is None or fork.kind != STEP:
            raise words.error(f"'{written}' names no step; write one as r2.14", 3)
        if fold(parent) in ("", MAIN):
            parent = MAIN
        elif fold(parent) in self.branches:
            parent = self.branches[fold(parent)][0].name
        else:
            above = [MAIN, *(branch.name for branch, _ in self.branches.values())]
            raise words.error(unknown("branch above this line", parent, above), 3)
        words.end()
        branch = Branch(name, parent, fork, line=number, comment=words.comment)
        self.branches[fold(name)] = branch, self.current

    def finished_branches(self) -> dict[str, Branch]:
        return {
            key: branch._replace(entries=tuple(entries))
            for key, (branch, entries) in self.branches.items()
        }
