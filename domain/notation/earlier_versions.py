"""The versions that a corrected game had before, which its header keeps as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Note
from tablelog.domain.events.rulings import Amended
from tablelog.domain.notation.chain import Receipt, links
from tablelog.domain.notation.reader import read_record
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.record import RECEIPT_KEYS, Record
from tablelog.domain.registry import GAMES


class EarlierVersion(NamedTuple):
    record: Record
    chain: list[bytes]
    correction: Amended  # the ruling that gives its receipt


def text_to_keep(record: Record) -> str:
    """Without its own earlier versions, which are kept beside it."""
    return portable_text(record._replace(header=record.header._replace(earlier=())))


def earlier_versions(record: Record) -> Iterator[EarlierVersion | None]:
    """None for a text that no correction gives the receipt of, since it was edited."""
    corrections: dict[str, Amended] = {}
    for entry in record.entries:
        if isinstance(entry.event, Amended) and entry.meta:
            corrections |= {str(entry.meta.get(key)): entry.event for key in RECEIPT_KEYS}
    for text in record.header.earlier:
        try:
            version = read_record(text, GAMES)
        except TablelogError:
            yield None
            continue
        version = version._replace(header=version.header._replace(earlier=()))
        chain = links(version)
        correction = corrections.get(str(Receipt.of(chain)))
        yield EarlierVersion(version, chain, correction) if correction else None


def is_earlier_version(old: Record, record: Record) -> bool:
    """Whether `old` is what the game was before one of its corrections, or the start of that."""
    return any(_versions_that_begin_with(old, record))


def continues_after_correction(record: Record, known: Record) -> bool:
    """Whether `record` is `known`, corrected since, so that taking its place loses nothing."""
    earlier = known.header.earlier
    return (
        record.header.get("id") == known.header.get("id")
        and record.corrections > known.corrections
        and record.header.earlier[: len(earlier)] == earlier
        and all(earlier_versions(record))
        and any(
            _has_all_beside_the_chain(v, known) for v in _versions_that_begin_with(known, record)
        )
    )


def _versions_that_begin_with(old: Record, record: Record) -> Iterator[Record]:
    chain = links(old) if record.header.earlier else []
    for version in earlier_versions(record):
        if version and version.chain[: len(chain)] == chain:
            yield version.record


def _has_all_beside_the_chain(version: Record, known: Record) -> bool:
    return (
        all(seal in version.header.seals for seal in known.header.seals)
        and _notes(known) <= _notes(version)
        and known.branches.keys() <= version.branches.keys()
    )


def _notes(record: Record) -> set[Note]:
    return {entry.event for entry in record.entries if isinstance(entry.event, Note)}
