"""Sorts the canonical lines below the header into the game and its branches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Claim, Comment, Event
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.meta import META, read_meta
from tablelog.domain.notation.strict.branches import read_branch_line
from tablelog.domain.notation.strict.header import ParsedHeader
from tablelog.domain.notation.strict.line import (
    check_length,
    read_entry,
    take_speaker,
)
from tablelog.domain.notation.strict.line_cache import line_cache_of
from tablelog.domain.record.numbering import played_before
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.words import MalformedError, TokenStream, write_name

_NO_STEPS: dict[str, Event] = {}
# From all five fields, in half the time that `Entry(...)` takes.
_new_entry: Callable[[tuple[object, ...]], Entry] = partial(tuple.__new__, Entry)


def read_body(lines: Sequence[str], top: ParsedHeader) -> Record:
    """The first problem ends the reading."""
    body = BodyReader(top)
    body.add_lines(lines)
    return body.finish()


def is_meta_line(setup: Setup, text: str) -> bool:
    return bool(META.match(text)) and take_speaker(setup, TokenStream(text)) is None


def _is_branch_line(setup: Setup, text: str) -> bool:
    if text.lstrip()[:6].lower() != "branch":
        return False
    tokens = TokenStream(text)
    return bool(tokens.sees("branch")) and take_speaker(setup, tokens) is None


class BodyReader:
    def __init__(self, top: ParsedHeader) -> None:
        self.top, self.setup = top, top.header.setup
        self._seats = {write_name(name): seat for seat, name in enumerate(self.setup.players)}
        self._cache = line_cache_of(self.setup.edition)
        self._main: list[Entry] = []
        self._branches: dict[str, Branch] = {}  # by folded name, and as yet without entries
        self._entries_of: dict[str, list[Entry]] = {}
        self._current = self._main  # where the next step goes
        self._latest = self._main  # where the last line went, which a `meta` line is about
        self._rulings = 0

    def add_lines(self, lines: Sequence[str]) -> None:
        """All below the header. This is the hot loop of reading."""
        start, table_lines = self.top.length, self._cache.table_lines
        steps_by_name = {name: self._cache.steps[seat] for name, seat in self._seats.items()}
        known: list[Entry] = []  # found in the cache, and not yet added
        number = start
        try:
            for number, text in enumerate(lines[start:], start + 1):
                name, _, action = text.partition(":")
                if event := steps_by_name.get(name, _NO_STEPS).get(action) or table_lines.get(text):
                    known.append(_new_entry((event, number, None, "", None)))
                elif text and not text.isspace():
                    self._move_to_current(known)
                    self.add_line(text, number)
            self._move_to_current(known)
        except MalformedError as error:
            raise UnreadableError([Problem(number, error.column, error.message)]) from None

    def _move_to_current(self, entries: list[Entry]) -> None:
        if entries:
            self._current += entries
            self._latest = self._current
            entries.clear()
        if len(self._current) > limits.LINES_OF_ONE_GAME:
            raise _too_many_lines()

    def add_line(self, text: str, number: int) -> None:
        check_length(text)
        name, colon, action = text.partition(":")
        if colon and name in self._seats and "#" not in action:
            try:
                step = self._cache.add_step(self.setup, self._seats[name], action)
            except MalformedError as error:
                error.column += len(name) + 1
                raise
            self.add_entry(Entry(step, number))
        elif "{" in text and is_meta_line(self.setup, text):
            self._attach(read_meta(text))
        elif _is_branch_line(self.setup, text):
            self.open_branch(text, number)
        else:
            entry = read_entry(self.setup, text, number)
            if not (entry.label or entry.comment):
                self._cache.add_table_line(text, entry.event)
            self.add_entry(entry)

    def add_entry(self, entry: Entry) -> None:
        event, entries = entry.event, self._current
        if isinstance(event, Ruling):
            self._rulings += 1
            if self._rulings > limits.RULINGS:
                message = Message("a game may have at most {most} rulings", most=limits.RULINGS)
                raise MalformedError(1, message)
        if isinstance(event, (Claim, Ruling)):
            entries = self._main
        if len(entries) > limits.LINES_OF_ONE_GAME:
            raise _too_many_lines()
        entries.append(entry)
        if type(event) is not Comment:
            self._latest = entries

    def open_branch(self, text: str, number: int) -> None:
        # Even if this line is malformed, the lines below it are not the game's own.
        self._current = self._latest = []
        branch = read_branch_line(text, number, self._branches)
        self._branches[fold(branch.name)] = branch
        self._entries_of[fold(branch.name)] = self._current

    def _attach(self, meta: Json) -> None:
        for index in reversed(range(len(self._latest))):
            entry = self._latest[index]
            if type(entry.event) is not Comment:
                self._latest[index] = entry._replace(meta=_merged(entry.meta, meta))
                return
        if self._branches:
            key, branch = next(reversed(self._branches.items()))
            self._branches[key] = branch._replace(meta=_merged(branch.meta, meta))

    @property
    def is_over_the_limit(self) -> bool:
        return len(self._current) > limits.LINES_OF_ONE_GAME

    def events_before(self, ref: Ref | None) -> Sequence[Event]:
        if not (ref or self._rulings or self._branches):
            return [entry.event for entry in self._main]
        branch = MAIN if ref else next(reversed(self._branches), MAIN)
        return played_before(self.record(), branch, ref)

    def record(self) -> Record:
        """As far as it has been read."""
        branches = {
            key: branch._replace(entries=tuple(self._entries_of[key]))
            for key, branch in self._branches.items()
        }
        return Record(self.top.header, tuple(self._main), branches, tuple(self.top.warnings))

    def finish(self) -> Record:
        record = self.record()
        if all(type(entry.event) is Comment for entry in record.entries):
            message = Message("nothing follows the header: no round, no result")
            raise UnreadableError([Problem(self.top.length, 1, message)], partial=record)
        return record


def _too_many_lines() -> MalformedError:
    most = limits.LINES_OF_ONE_GAME
    return MalformedError(1, Message("a game may have at most {most:,} lines", most=most))


def _merged(meta: Json | None, more: Json) -> Json:
    merged = {**(meta or {}), **more}
    if len(merged) > limits.META_KEYS:
        message = Message("a line's meta may have at most {most} keys", most=limits.META_KEYS)
        raise MalformedError(1, message)
    return merged
