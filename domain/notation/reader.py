"""Reads a record, or one line. Reading is not judging: only lines that are not well formed fail.

A text that the strict reader takes whole is taken as it stands, and so keeps its chain. Any other
goes through the lenient pass, which is imported only then.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tablelog.domain import limits
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Comment
from tablelog.domain.messages import Message
from tablelog.domain.notation.strict.body import read_body
from tablelog.domain.notation.strict.edition import EditionFinder, OtherEdition
from tablelog.domain.notation.strict.header import HeaderReader, ParsedHeader, read_header
from tablelog.domain.notation.strict.pointers import check_pointers
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.rules.game import Games
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore, no_events
from tablelog.domain.text.normalising import split_lines
from tablelog.domain.text.words import MalformedError

TYPED_LINE = Message("<line>")  # in place of a file's name


def read_record(
    text: str,
    games: Games,
    source: str = "<text>",
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    header_reader = partial(read_header, games=games, find_edition=find_edition, instead=instead)
    record = None
    try:
        lines = _lines_of(text)
        record = _read_lines(lines, header_reader)
        check_pointers(record)
        _check_playable(record, lines)
    except UnreadableError as error:
        raise UnreadableError(error.problems, source, record or error.partial) from None
    return record


def _lines_of(text: str) -> list[str]:
    if len(text) > limits.FILE_BYTES:
        most = limits.FILE_BYTES
        message = Message("the text is longer than the limit of {most:,} characters", most=most)
        raise UnreadableError([Problem(1, 1, message)])
    if not text.strip("\ufeff \t\r\n"):
        raise UnreadableError([Problem(1, 1, Message("this is empty, so it is not a record"))])
    return split_lines(text)


def _read_lines(lines: Sequence[str], header_reader: HeaderReader) -> Record:
    top = _canonical_header(lines, header_reader)
    if top:
        with suppress(UnreadableError):
            return _with_header_understood(read_body(lines, top), top)
    from tablelog.domain.notation.lenient.record import read_typed_record

    return read_typed_record(lines, header_reader, top)


def _canonical_header(lines: Sequence[str], header_reader: HeaderReader) -> ParsedHeader | None:
    """None if the header needs the lenient pass."""
    try:
        top = header_reader(lines)
        if top.other_fields:
            from tablelog.domain.notation.lenient import other_keys

            top = other_keys.without_disputes(lines, top, header_reader)
            if other_keys.hides_a_round(top):
                return None
            top = other_keys.with_warnings_of_keys(top)
    except UnreadableError:
        return None
    return None if top.problems else top


def _with_header_understood(record: Record, top: ParsedHeader) -> Record:
    """Even a canonical header may hold a typed result, or names that were meant otherwise."""
    if not top.other_fields and not any(";" in field.text for field in top.fields):
        return record
    from tablelog.domain.notation.lenient import other_keys, players

    return players.with_warning_of_commas(other_keys.with_result_below_the_play(record, top), top)


def _check_playable(record: Record, lines: Sequence[str]) -> None:
    reason = record.setup.unplayable
    if not reason or record.is_result_alone:
        return
    from tablelog.domain.notation.lenient.header_lines import players_line

    index, start = players_line(lines) or (0, 0)
    column = len(lines[index]) - len(lines[index][start:].lstrip()) + 1
    raise UnreadableError([Problem(index + 1, column, reason)])


def read_typed(
    setup: Setup, text: str, source: str = TYPED_LINE, above: EventsBefore = no_events
) -> Entry:
    """One line in any spelling that was typed on its own, as an argument."""
    from tablelog.domain.notation.lenient.hints import with_hint
    from tablelog.domain.notation.lenient.line import read_typed_line

    def refusal(message: Message, column: int = 1) -> UnreadableError:
        return UnreadableError([Problem(1, column, message)], source)

    lines = [line.replace("\0", "\ufffd") for line in split_lines(text) if line.strip()]
    if len(lines) != 1:
        raise refusal(Message("give exactly one line, not {count}", count=len(lines)))
    try:
        entries = read_typed_line(setup, lines[0], None, above)
    except MalformedError as error:
        raise refusal(with_hint(setup, error, lines[0], above), error.column) from None
    if len(entries) > 1:
        raise refusal(Message("give exactly one step, not {count}", count=len(entries)))
    if isinstance(entries[0].event, Comment):
        raise refusal(Message("this is only a comment"))
    return entries[0]
