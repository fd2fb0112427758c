"""Free text can name a card, so while hands are hidden it waits for the game's end.

The table still sees that there is a claim, who made it, and what was decided.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from tablelog.domain.data import Json
from tablelog.domain.errors import UnreadableError
from tablelog.domain.events.lines import Claim, Event, Note
from tablelog.domain.events.own_phrases import DEALT_AFRESH, NOT_SHARED, WITHHELD
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import Branch, Entry, Record
from tablelog.domain.record.seeds import PLAYED_ELSEWHERE, SECRET_KEYS, is_hosted, is_running
from tablelog.domain.referee.claims import ABOUT, CALLED
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.open_branches import is_own_branch

# What tablelog itself writes under a line. Any other key may hold anything.
_OWN_KEYS = (
    *("at", "by", "luck", "seat", "commitment", "picked"),
    *(CALLED, ABOUT, PLAYED_ELSEWHERE, *SECRET_KEYS),
)


def withholds_words(record: Record) -> bool:
    if not record.setup.rules.view.HIDES_HANDS:
        return False
    if is_hosted(record.entries):
        return is_running(record.entries)
    try:
        return not Judgement(record).finished
    except UnreadableError:
        return True  # Whoever goes on to judge the record says what is wrong with it.


def without_words(setup: Setup, event: Event, viewer: int) -> Event:
    """For a game that `withholds_words`. The author of a claim may read it."""
    if isinstance(event, Claim) and setup.find_seat(event.by) != viewer:
        return replace(event, text=WITHHELD)
    if isinstance(event, Ruling) and event.reason != DEALT_AFRESH:
        return replace(event, reason=WITHHELD)
    return event


def with_open_words(record: Record, viewer: int) -> Record:
    """The record with only the free text that the viewer may read by now."""
    if viewer == EVERYTHING or not withholds_words(record):
        return record
    return _reworded(record, viewer, lambda event: without_words(record.setup, event, viewer))


def for_strangers(record: Record) -> Record:
    """What players and officials have said to each other is not for whoever gets a shared link."""

    def reworded(event: Event) -> Event:
        if isinstance(event, Claim):
            return replace(event, text=NOT_SHARED)
        return replace(event, reason=NOT_SHARED) if isinstance(event, Ruling) else event

    return _reworded(record, PUBLIC, reworded)


def _reworded(record: Record, viewer: int, reworded: Callable[[Event], Event]) -> Record:
    """Notes, comments and others' `meta` are left out too."""

    def entries(written: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(
            entry._replace(event=reworded(entry.event), meta=_own_meta(entry.meta), comment="")
            for entry in written
            if not isinstance(entry.event, Note)
        )

    def branch(written: Branch) -> Branch:
        if is_own_branch(record.setup, written, viewer):
            return written
        meta = _own_meta(written.meta)
        return written._replace(entries=entries(written.entries), meta=meta, comment="")

    # A seal covers the words, so it would no longer hold.
    header = record.header._replace(comments=(), meta=None, seals=(), earlier=())
    branches = {key: branch(written) for key, written in record.branches.items()}
    return Record(header, entries(record.entries), branches, record.warnings)


def _own_meta(meta: Json | None) -> Json | None:
    return {key: value for key, value in (meta or {}).items() if key in _OWN_KEYS} or None
