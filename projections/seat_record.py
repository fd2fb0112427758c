"""A record as one seat, or the public, has seen it.

Whatever is worked out from this record cannot give away a card, because it holds none.
"""

from __future__ import annotations

from collections.abc import Iterable

from tablelog.domain.events.lines import Comment, StepEvent
from tablelog.domain.events.rulings import Amended, Rewind
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.numbering import line_of_play, lines_before
from tablelog.domain.record.record import RECEIPT_KEYS, Entry, Record
from tablelog.domain.record.seeds import SECRET_KEYS, is_hosted
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.open_branches import with_open_branches
from tablelog.projections.withheld_words import with_open_words


def record_as_seen(record: Record, viewer: int, *, by_an_official: bool = False) -> Record:
    """An official reads claims, reasons and notes while the seats still wait for them."""
    if viewer == EVERYTHING:
        return record
    record = with_open_branches(record, viewer)
    if not by_an_official:
        record = with_open_words(record, viewer)
    seen_in_full = _steps_seen_in_full(record, viewer)
    secret_keys = SECRET_KEYS if is_hosted(record.entries) else ()

    def as_seen(entry: Entry) -> Entry:
        event = entry.event
        if id(entry) not in seen_in_full:
            event = seen_at_the_time(record.setup, event, viewer)
        # The receipt of an earlier version would confirm a guess at its cards.
        hidden_keys = (*secret_keys, *RECEIPT_KEYS) if isinstance(event, Amended) else secret_keys
        meta = {key: value for key, value in (entry.meta or {}).items() if key not in hidden_keys}
        return Entry(event, entry.line, meta or None)

    def all_as_seen(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(as_seen(entry) for entry in entries if not isinstance(entry.event, Comment))

    branches = {
        key: branch._replace(entries=all_as_seen(branch.entries), comment="")
        for key, branch in record.branches.items()
    }
    header = record.header._replace(seals=(), comments=(), earlier=())
    return Record(header, all_as_seen(record.entries), branches)


def _steps_seen_in_full(record: Record, viewer: int) -> set[int]:
    """The `id` of each entry whose step the viewer has seen by now, or had before a rewind.

    Entries are told apart by identity, since two of them can be equal.
    """
    setup, found = record.setup, set()
    before_rewinds = [before for _, before in lines_before(record, Rewind)]
    for played in (line_of_play(record), *before_rewinds):
        moments = played.live()
        events = setup.rules.view.as_seen(setup, [moment.event for moment in moments], viewer)
        for moment, seen in zip(moments, events, strict=True):
            if isinstance(seen, StepEvent) and seen == moment.event and not moment.written_by:
                found.add(id(moment.entry))
    return found
