"""Decides who plays, where `and`, `/` or `,` could part two players or be part of one name."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Places, PlayerStep, Score
from tablelog.domain.messages import Message
from tablelog.domain.notation.lenient.header_lines import players_line
from tablelog.domain.notation.strict.header import ParsedHeader
from tablelog.domain.notation.strict.header_lines import Field
from tablelog.domain.notation.strict.players import read_names
from tablelog.domain.record.record import Record
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.words import SEPARATORS, MalformedError, TokenStream


def read_with_the_right_names(
    lines: Sequence[str], read_with: Callable[[Sequence[str] | None], Record]
) -> Record:
    """The names used below decide, so the record is read once for each possible list of them."""
    found = players_line(lines)
    if found is None:
        return read_with(None)
    index, start = found
    mixes_separators = _mixes_separators(lines[index], start)
    records, errors = [], []
    for names in _possible_lists(lines[index], start) or [None]:
        try:
            records.append(read_with(names))
        except UnreadableError as error:
            errors.append(error)
        if records and not mixes_separators:
            break
    if not records:
        raise min(errors, key=lambda error: (error.partial is None, len(error.problems)))
    if len(records) == 1:
        return records[0]
    for record in records:
        if _names_everyone(record):
            return record
    message = Message(
        "`,` and `;` are mixed here, and the lines below do not tell whether `,` parts two players "
        'or two parts of a name; put each name in quotes, as "Roth, Ben"'
    )
    raise UnreadableError([Problem(index + 1, start + 2, message)])


def is_ambiguous(top: ParsedHeader) -> bool:
    field = _players_field(top)
    return len(_possible_lists(field.text, field.start)) > 1


def _players_field(top: ParsedHeader) -> Field:
    return next(field for field in top.fields if field.key == "players")


def with_warning_of_commas(record: Record, top: ParsedHeader) -> Record:
    """In a canonical header `Roth, Ben; Kurz, Ada` is four players, which may not be meant."""
    field = _players_field(top)
    if not _mixes_separators(field.text, field.start) or _names_everyone(record):
        return record
    message = Message(
        "this is read as {count} players; if `,` is part of a name, "
        'put the name in quotes, as "Roth, Ben"',
        count=len(record.setup.players),
    )
    return record._replace(warnings=(*record.warnings, Problem(field.line, 1, message)))


def _mixes_separators(text: str, start: int) -> bool:
    return set(SEPARATORS) <= set(TokenStream(text, start, comments=False).keys)


def _possible_lists(text: str, start: int) -> list[list[str] | None]:
    """The one with the most players comes first."""
    all_separators = [*SEPARATORS, "and", *spellings_of().others("and")]
    if not any(mark in text[start:] for mark in SEPARATORS):
        all_separators.append("/")
    choices: list[Sequence[str]] = [all_separators, SEPARATORS]
    if _mixes_separators(text, start):
        choices.append([";"])
    lists: list[list[str] | None] = []
    for separators in choices:
        try:
            names = read_names(text.rstrip(",; \t"), start, separators)
        except MalformedError:
            continue
        if names not in lists:
            lists.append(names)
    return lists


def _names_everyone(record: Record) -> bool:
    seats = set()
    for entry in record.entries:
        if isinstance(entry.event, Score):
            seats |= {seat for seat, _ in entry.event.totals}
        elif isinstance(entry.event, Places):
            seats |= {seat for seat, _ in entry.event.places}
        elif isinstance(entry.event, PlayerStep):
            seats.add(entry.event.seat)
    return len(seats) == len(record.setup.players)
