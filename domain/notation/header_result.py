"""A signed result that was typed among the header's lines, as `result: Ada 20, Ben 17`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from tablelog.domain.errors import Problem
from tablelog.domain.events.lines import Claim, Note, Result
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.lines import read_spelt
from tablelog.domain.record.record import PLAIN_KEYS, Entry, Record
from tablelog.domain.text.typed import tidy
from tablelog.domain.text.words import MalformedError


def with_result_below_the_play(record: Record, header_lines: Sequence[str]) -> Record:
    header = record.header
    for key, value in header.fields:
        if key in PLAIN_KEYS or not (entry := _as_result(record, key, value, header_lines)):
            continue
        if any(other.event == entry.event for other in record.entries):
            return record
        if header.is_chained:
            said = f"'{key}' stands in the sealed or stored header, where it has no effect"
            return record._replace(warnings=(*record.warnings, Problem(entry.line or 1, 1, said)))
        entries = list(record.entries)
        place = len(entries)
        while place and isinstance(entries[place - 1].event, Result | Note | Claim | Ruling):
            place -= 1
        entries.insert(place, entry)
        fields = tuple(field for field in header.fields if field != (key, value))
        comments = tuple(("players" if own == key else own, text) for own, text in header.comments)
        header = header._replace(fields=fields, comments=comments)
        return record._replace(header=header, entries=tuple(entries))
    return record


def _as_result(record: Record, key: str, value: str, lines: Sequence[str]) -> Entry | None:
    if not any(map(str.isdigit, value)):
        return None
    keys = (tidy(text.partition(":")[0]) for text in lines)
    number = next((n for n, written in enumerate(keys, 1) if written == key), None)
    with suppress(MalformedError):
        first, *_ = read_spelt(record.setup, f"{key}: {value}", number)
        if isinstance(first.event, Result):
            return first
    return None
