"""Reads a whole record. Reading is not judging: only lines that are not well formed fail."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from tablelog.domain import limits
from tablelog.domain.errors import Problem, TablelogError, UnreadableError
from tablelog.domain.events.lines import Comment
from tablelog.domain.events.rulings import Assign
from tablelog.domain.notation.body import Body
from tablelog.domain.notation.free_text.header_lines import after_round, is_step, players_line
from tablelog.domain.notation.header.players import MIXED, is_mixed, name_lists, names_everyone
from tablelog.domain.notation.header.reader import (
    EditionFinder,
    OtherEdition,
    ReadHeader,
    Spelt,
    read_header,
)
from tablelog.domain.notation.header_result import with_result_below_the_play
from tablelog.domain.record.numbering import all_lines
from tablelog.domain.record.record import PLAIN_KEYS, Header, Record
from tablelog.domain.rules.game import Games
from tablelog.domain.text.typed import split_lines, without_marks

_ReadTop = Callable[..., ReadHeader]


def read_record(
    text: str,
    games: Games,
    source: str = "<text>",
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    read_top = partial(read_header, games=games, find_edition=find_edition, instead=instead)
    try:
        record = _read(text, read_top)
    except UnreadableError as error:
        raise UnreadableError(error.problems, source, error.partial) from None
    header = record.header
    if (reason := header.setup.unplayable) and not record.is_result_alone:
        lines = split_lines(text)
        index, start = players_line(lines) or (0, 0)
        column = len(lines[index]) - len(lines[index][start:].lstrip()) + 1
        raise UnreadableError([Problem(index + 1, column, reason)], source, record)
    return record


def _read(text: str, read_top: _ReadTop) -> Record:
    """What reads in canonical words alone is taken so, and thus keeps its meaning and its chain."""
    if len(text) > limits.FILE_BYTES:
        message = f"the text is longer than the limit of {limits.FILE_BYTES:,} characters"
        raise UnreadableError([Problem(1, 1, message)])
    if not text.strip("\ufeff \t\r\n"):
        raise UnreadableError([Problem(1, 1, "this is empty, so it is not a record")])
    lines, top = split_lines(text), None
    with suppress(UnreadableError):
        canonical = read_top(lines)
        if not canonical.problems and not _hides_a_round(canonical.header):
            top = canonical
            return _with_doubt(_read_body(lines, top, spelt=False), lines)
    clean = [without_marks(line) for line in lines]
    if top and top.header.is_kept:
        # Marks in the free text of such a record are part of its chain.
        try:
            return _read_body(lines, top, spelt=True)
        except UnreadableError as error:
            bad = {problem.line - 1 for problem in error.problems}
        with suppress(UnreadableError):
            mended = [clean[n] if n in bad else line for n, line in enumerate(lines)]
            return _read_body(mended, top, spelt=True)
    return _read_spelt(clean, read_top)


def _hides_a_round(header: Header) -> bool:
    """`Round 1:` is a line of the header in canonical words, and so are the steps below it."""
    if header.seals:
        return False
    opened = False
    for key, value in header.fields:
        if key in PLAIN_KEYS:
            continue
        if opened and is_step(header.setup, key, value):
            return True
        if (rest := after_round(f"{key}: {value}")) is not None:
            if (not value and not header.is_kept) or (rest and rest.name_ends(header.setup)):
                return True
            opened = True
    return False


def _with_doubt(record: Record, lines: Sequence[str]) -> Record:
    """`Roth, Ben; Kurz, Ada` is four players in canonical words, which may not be meant."""
    players = record.setup.players
    if len(players) < 3 or not any(";" in text and players[-1] in text for text in lines[:20]):
        return record
    index, start = players_line(lines) or (0, 0)
    if not is_mixed(lines[index], start) or names_everyone(record):
        return record
    message = (
        f"this is read as {len(record.setup.players)} players; if `,` is part of a name, "
        'put the name in quotes, as "Roth, Ben"'
    )
    return record._replace(warnings=(*record.warnings, Problem(index + 1, 1, message)))


def _read_spelt(lines: Sequence[str], read_top: _ReadTop) -> Record:
    """Where the players can be listed in several ways, the names used below decide."""
    place = players_line(lines)
    ways = name_lists(lines[place[0]], place[1]) if place else []
    records, errors = [], []
    for spelt in [Spelt(players) for players in ways] or [Spelt()]:
        try:
            records.append(_read_body(lines, read_top(lines, spelt=spelt), spelt=True))
        except UnreadableError as error:
            errors.append(error)
    if not records:
        raise min(errors, key=lambda error: (error.partial is None, len(error.problems)))
    if len(records) == 1 or not (place and is_mixed(lines[place[0]], place[1])):
        return records[0]
    for record in records:
        if names_everyone(record):
            return record
    raise UnreadableError([Problem(place[0] + 1, place[1] + 2, MIXED)])


def _read_body(lines: Sequence[str], top: ReadHeader, *, spelt: bool) -> Record:
    header, length, problems, warnings = top._replace(problems=top.problems[:])
    body = Body(header, problems, spelt=spelt)
    body.read(lines, length)
    record = Record(header, tuple(body.main), body.finished_branches(), tuple(warnings))
    if not problems and all(type(entry.event) is Comment for entry in body.main):
        problems.append(Problem(length, 1, "nothing follows the header: no round, no result"))
    try:
        if problems:
            raise UnreadableError(problems)
        record = with_result_below_the_play(record, lines[:length])
        if body.has_pointers:
            check_pointers(record)
    except UnreadableError as error:
        raise UnreadableError(error.problems, partial=record) from None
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
