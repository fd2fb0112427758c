"""Reads the lines below the header into the game and its branches."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, TablelogError
from tablelog.domain.events.lines import Claim, Comment, Event
from tablelog.domain.events.refs import STEP, Ref, match_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.grammar import check_length, take_speaker
from tablelog.domain.notation.lines import explained, read_entry, read_spelt, remembered_action
from tablelog.domain.notation.meta import META, read_meta
from tablelog.domain.record.numbering import played_before
from tablelog.domain.record.record import MAIN, Branch, Entry, Header, Record
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed import fold
from tablelog.domain.text.words import MalformedError, Words, write_name

_BRANCH_NAME = re.compile(r"\w[\w.-]{0,59}")
_MOST_PROBLEMS = 1_000
_LONGEST_REMEMBERED = 100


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


class Body:
    """Unless it is `spelt`, only canonical words count, and the first problem ends the reading."""

    def __init__(self, header: Header, problems: list[Problem], *, spelt: bool) -> None:
        self.header, self.setup, self.spelt = header, header.setup, spelt
        self.problems = problems
        self.main: list[Entry] = []
        self.branches: dict[str, tuple[Branch, list[Entry]]] = {}
        self.current = self.main
        self.above = self.main  # holds the line that a `meta` line would be about
        self.rulings = 0
        self.has_pointers = False
        self._joined = 0  # the last line that was read as part of one above it

    def read(self, lines: Sequence[str], start: int) -> None:
        setup, may_be_too_long = self.setup, len(lines) > _MOST_PROBLEMS
        seats = {write_name(name): seat for seat, name in enumerate(setup.players)}
        remembered = {} if self.spelt else seats
        for number, text in enumerate(lines[start:], start + 1):
            name, colon, rest = text.partition(":")
            try:
                if (
                    colon
                    and name in remembered
                    and "#" not in rest
                    and len(rest) < _LONGEST_REMEMBERED
                ):
                    step = remembered_action(setup.rules, setup.edition, seats[name], rest)
                    self.above = self.current
                    self.current.append(Entry(step, number))
                elif text and not text.isspace() and number > self._joined:
                    self._read_line(lines, number)
            except MalformedError as error:
                self.problems.append(Problem(number, error.column, str(error)))
                if not self.spelt:
                    return
            if may_be_too_long and (
                len(self.current) > limits.LINES_OF_ONE_GAME or len(self.problems) > _MOST_PROBLEMS
            ):
                message = (
                    f"reading stops here: a game may have at most {limits.LINES_OF_ONE_GAME:,} "
                    f"lines, and at most {_MOST_PROBLEMS:,} problems are listed"
                )
                self.problems.append(Problem(number, 1, message))
                return

    def _words(self, text: str, start: int = 0) -> Words:
        spellings = spellings_of(self.setup.rules.name) if self.spelt else None
        return Words(text, start, spellings=spellings)

    def _read_line(self, lines: Sequence[str], number: int) -> None:
        text = lines[number - 1]
        check_length(text)
        meta_line = META.match(text)
        if meta_line or self.spelt or text.lstrip()[:6].lower() == "branch":
            words = self._words(text)
            is_branch = words.sees("branch")
            if (meta_line or is_branch) and take_speaker(self.setup, words) is None:
                if meta_line:
                    self._attach(read_meta(text, meta_line.end()))
                else:
                    self._open_branch(text, number)
                return
        if not self.spelt:
            self._add(read_entry(self.setup, text, number))
        elif text.strip("-=_* \t"):  # more than a rule drawn across the page
            for entry in self._read_spelt(lines, number):
                self._add(entry)

    def _add(self, entry: Entry) -> None:
        self.rulings += isinstance(entry.event, Ruling)
        if self.rulings > limits.RULINGS:
            raise MalformedError(1, f"a game may have at most {limits.RULINGS} rulings")
        self.has_pointers |= bool(entry.label or self.rulings)
        owner = self.main if isinstance(entry.event, Claim | Ruling) else self.current
        owner.append(entry)
        if type(entry.event) is not Comment:
            self.above = owner
        if self.spelt and len(owner) > limits.LINES_OF_ONE_GAME + 1:
            raise MalformedError(1, f"a game may have at most {limits.LINES_OF_ONE_GAME:,} lines")

    def _played(self, ref: Ref | None) -> Sequence[Event]:
        if not (ref or self.rulings or self.branches):
            return [entry.event for entry in self.main]
        record = Record(self.header, tuple(self.main), self.finished_branches())
        branch = next(reversed(self.branches), MAIN) if ref is None else MAIN
        return played_before(record, branch, ref)

    def _read_spelt(self, lines: Sequence[str], number: int) -> list[Entry]:
        from tablelog.domain.notation.free_text.lists import continued

        setup, text = self.setup, lines[number - 1]
        if self.header.is_kept:
            with suppress(MalformedError):
                return [read_entry(setup, text, number)]
        lists = continued(setup, lines, number) if text.rstrip().endswith(":") else []
        try:
            if not lists:
                return read_spelt(setup, text, number, self._played)
        except MalformedError as error:
            breaks_off = not text[error.column - 1 :].partition("#")[0].strip()
            lists = continued(setup, lines, number) if breaks_off else []
            if not lists:
                raise explained(setup, error, text, self._played) from None
        errors = []
        for joined in reversed(lists):
            try:
                entries = read_spelt(setup, joined.text, number, self._played)
            except MalformedError as error:
                errors.append(error)
            else:
                self._joined = joined.last
                return entries
        whole = lists[-1]
        self._joined = whole.last
        self.problems.append(whole.locate(explained(setup, errors[0], whole.text, self._played)))
        return []

    def _attach(self, meta: dict[str, object]) -> None:
        for place in reversed(range(len(self.above))):
            entry = self.above[place]
            if type(entry.event) is not Comment:
                self.above[place] = entry._replace(meta=_merged(entry.meta, meta))
                return
        if self.branches:
            key, (branch, entries) = next(reversed(self.branches.items()))
            self.branches[key] = branch._replace(meta=_merged(branch.meta, meta)), entries

    def _open_branch(self, text: str, number: int) -> None:
        # Even if this line is bad, the lines below it are not the game's own.
        self.current = self.above = []
        self.has_pointers = True
        words = self._words(text)
        words.expect("branch")
        words.skip(":")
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
