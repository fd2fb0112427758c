"""The notes of a review's branches are written into records, in English. A replay shows them to
its reader, and so takes them as messages."""

from __future__ import annotations

from tablelog.domain.events.lines import Note
from tablelog.domain.record.record import Entry, Record
from tablelog.replays.reviews.better_lines import notes_on
from tablelog.replays.reviews.story import Review


def with_notes_as_messages(record: Record, review: Review) -> Record:
    notes = (Note(text) for mark in review.marks for text in notes_on(review, mark))
    messages = {note: note for note in notes}

    def as_message(entry: Entry) -> Entry:
        if isinstance(entry.event, Note) and entry.event in messages:
            return entry._replace(event=messages[entry.event])
        return entry

    branches = {
        key: branch._replace(entries=tuple(map(as_message, branch.entries)))
        for key, branch in record.branches.items()
    }
    return record._replace(branches=branches)
