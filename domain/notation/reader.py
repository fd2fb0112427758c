"""Reads a whole record. Reading is not judging: only lines that are not well formed fail."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from tablelog.domain import limits
from tablelog.domain.editions.implied import dealt_from
from tablelog.domain.errors import Problem, TablelogError, UnreadableError
from tablelog.domain.events import Claim, Comment, Ruling
from tablelog.domain.notation.header import EditionFinder, OtherEdition, read_header
from tablelog.domain.notation.lines import META, check_length, read_entry, read_meta, take_speaker
from tablelog.domain.notation.vocabulary import NOBODY, STRANGER, recalled, remember
from tablelog.domain.notation.words import MalformedError, Words, write_name
from tablelog.domain.numbering import all_lines
from tablelog.domain.outcomes import Json
from tablelog.domain.record import MAIN, Branch, Entry, Record, new_entry
from tablelog.domain.refs import STEP, match_ref
from tablelog.domain.setup import Setup
from tablelog.domain.text import fold, split_lines, unknown

_BRANCH_NAME = re.compile(r"\w[\w.-]{0,59}")
_MOST_PROBLEMS = 1_000


def read_record(
    text: str,
    source: str = "<text>",
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    record = _read(text, source, find_edition, instead, None)
    header = record.header
    if header.edition or header.seals or header.pinned:
        return record
    if (edition := dealt_from(record)) != header.implied_edition:
        with suppress(UnreadableError):  # Some line names a card that only the newest has.
            return _read(text, source, find_edition, instead, edition)
    return record


def _read(
    text: str, source: str, find_edition: EditionFinder, instead: OtherEdition, unnamed: str | None
) -> Record:
    if len(text) > limits.FILE_BYTES:
        message = f"the text is longer than the limit of {limits.FILE_BYTES:,} characters"
        raise UnreadableError([Problem(1, 1, message)], source)
    if not text.strip("\ufeff \t\r\n"):
        raise UnreadableError([Problem(1, 1, "this is empty, so it is not a record")], source)
    lines, record = split_lines(text), None
    try:
        header, length, problems, warnings = read_header(lines, find_edition, instead, unnamed)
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
        for _, name in entry.event.shares if isinstance(entry.event, Ruling) else ():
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
        vocabulary = self.setup.edition.vocabulary
        seats = {write_name(name): seat for seat, name in enumerate(self.setup.players)}
        may_be_too_long = len(lines) > _MOST_PROBLEMS
        for number, text in enumerate(lines[start:], start + 1):
            name, colon, rest = text.partition(":")
            key = (seats.get(name, STRANGER), rest) if colon else (NOBODY, text)
            if known := vocabulary.get(key) or recalled(self.setup, key):
                self.above = self.current
                self.current.append(new_entry((known, number, None, "", None)))
            elif text and not text.isspace():
                try:
                    remember(self.setup, key, self._read_line(text, number))
                except MalformedError as error:
                    self.problems.append(Problem(number, error.column, str(error)))
            if may_be_too_long and (
                len(self.current) > limits.LINES_OF_ONE_GAME or len(self.problems) > _MOST_PROBLEMS
            ):
                message = (
                    f"reading stops here: a game may have at most {limits.LINES_OF_ONE_GAME:,} "
                    f"lines, and at most {_MOST_PROBLEMS:,} problems are listed"
                )
                self.problems.append(Problem(number, 1, message))
                return

    def _read_line(self, text: str, number: int) -> object:
        check_length(text)
        meta_line = META.match(text)
        if meta_line or text.lstrip()[:6].lower() == "branch":
            words = Words(text)
            if take_speaker(self.setup, words) is None:
                if meta_line:
                    self._attach(read_meta(text, meta_line.end()))
                    return None
                if words.maybe("branch"):
                    self._open_branch(words, number)
                    return None
        entry = read_entry(self.setup, text, number)
        self.rulings += isinstance(entry.event, Ruling)
        if self.rulings > limits.RULINGS:
            raise MalformedError(1, f"a game may have at most {limits.RULINGS} rulings")
        self.has_pointers |= bool(entry.label or self.rulings)
        owner = self.main if isinstance(entry.event, Claim | Ruling) else self.current
        owner.append(entry)
        if type(entry.event) is not Comment:
            self.above = owner
        return entry.event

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
