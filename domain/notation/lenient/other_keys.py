"""Header lines whose keys mean nothing to the strict reader, but may to whoever typed them.

`Round 1:`, `Protest: ...` and `Ergebnis: ...` look like fields, and are part of the game.
"""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import Problem
from tablelog.domain.events.lines import Claim, Note, Places, Result
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.lenient.header_lines import after_round, is_claim_or_ruling, is_step
from tablelog.domain.notation.lenient.line import read_typed_line
from tablelog.domain.notation.strict.header import HeaderReader, ParsedHeader
from tablelog.domain.notation.strict.header_lines import KNOWN_KEYS, SINGLE_KEYS, Field
from tablelog.domain.record.record import PLAIN_KEYS, Entry, Record
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import nearest
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.spellings import header_key
from tablelog.domain.text.words import MalformedError

# Common keys that resemble a known one, and are no mistake.
_NOT_MISTYPED = ("name", "title", "time", "place", "section", "session", "location", "state")


def without_disputes(
    lines: Sequence[str], top: ParsedHeader, read_header: HeaderReader
) -> ParsedHeader:
    """The header ends above a claim or ruling, unless a chain covers that as a field."""
    if not top.header.is_chained:
        for field in top.other_fields:
            if field != top.fields[0] and is_claim_or_ruling(field.text):
                return read_header(lines[: field.line - 1])
    return top


def hides_a_round(top: ParsedHeader) -> bool:
    """To the strict reader `Round 1:` is a field, and so are the steps below it."""
    header = top.header
    if header.seals:
        return False
    is_below_a_round = False
    for field in top.other_fields:
        if is_below_a_round and is_step(header.setup, field.key, field.value):
            return True
        rest = after_round(f"{field.key}: {field.value}")
        if rest is not None:
            if rest.name_ends(header.setup) or not (field.value or header.is_kept):
                return True
            is_below_a_round = True
    return False


def with_warnings_of_keys(top: ParsedHeader) -> ParsedHeader:
    warnings = []
    for field in top.other_fields:
        if warning := _warning(field) or _warning_of_places(top.header.setup, field):
            warnings.append(Problem(field.line, 1, warning))
    return top._replace(warnings=warnings)


def _warning(field: Field) -> Message | None:
    if is_claim_or_ruling(field.text):
        return Message(
            "'{key}' stands in the sealed or stored header, where it has no effect; "
            "make the claim or the ruling anew",
            key=field.key,
        )
    if fold(field.key) in (*_NOT_MISTYPED, *PLAIN_KEYS):
        return None
    known = header_key(field.key)
    if known and known not in (*SINGLE_KEYS, "option"):
        return None  # `Header.get` finds it.
    close = [known] if known else nearest(field.key, KNOWN_KEYS, 1, 0.75)
    if not close:
        return None
    return Message(
        "'{key}' is kept as written, with no effect; did you mean '{close}'?",
        key=field.key,
        close=close[0],
    )


def _warning_of_places(setup: Setup, field: Field) -> Message | None:
    entry = _as_line(setup, field)
    if entry is None or not isinstance(entry.event, Places):
        return None
    return Message(
        "'{key}' stands in the header, where it has no effect; write the places below the result",
        key=field.key,
    )


def with_result_below_the_play(record: Record, top: ParsedHeader) -> Record:
    """Move a result that was typed among the fields, as `result: Ada 20, Ben 17`."""
    for field in top.other_fields:
        result = _as_line(record.setup, field)
        if result is None or not isinstance(result.event, Result):
            continue
        if any(entry.event == result.event for entry in record.entries):
            return record
        if not record.header.is_chained:
            return _with_result(record, field, result)
        warning = Message(
            "'{key}' stands in the sealed or stored header, where it has no effect", key=field.key
        )
        return record._replace(warnings=(*record.warnings, Problem(field.line, 1, warning)))
    return record


def _as_line(setup: Setup, field: Field) -> Entry | None:
    if not any(map(str.isdigit, field.value)):
        return None
    try:
        return read_typed_line(setup, f"{field.key}: {field.value}", field.line)[0]
    except MalformedError:
        return None


def _with_result(record: Record, field: Field, result: Entry) -> Record:
    entries, header = list(record.entries), record.header
    index = len(entries)
    while index and isinstance(entries[index - 1].event, Result | Places | Note | Claim | Ruling):
        index -= 1
    entries.insert(index, result)
    fields = tuple(other for other in header.fields if other != (field.key, field.value))
    comments = tuple(
        ("players" if key == field.key else key, text) for key, text in header.comments
    )
    header = header._replace(fields=fields, comments=comments)
    return record._replace(header=header, entries=tuple(entries))
