"""The notes of a review's branches are written into records, in English. A replay shows them to
its reader, and so takes them as messages."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.events.lines import Note
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.record import Entry, Record
from tablelog.replays.reviews.story import Review


def with_notes_as_messages(record: Record, review: Review) -> Record:
    messages: dict[Note, Note] = {note: note for note in map(Note, _notes(review))}

    def as_message(entry: Entry) -> Entry:
        if isinstance(entry.event, Note) and entry.event in messages:
            return entry._replace(event=messages[entry.event])
        return entry

    branches = {
        key: branch._replace(entries=tuple(map(as_message, branch.entries)))
        for key, branch in record.branches.items()
    }
    return record._replace(branches=branches)


def _notes(review: Review) -> Iterator[Message]:
    """As `better_lines` writes them."""
    for mark in review.marks:
        yield Message(
            "Review by bots, seed {seed}: about {loss:.1f} ± {margin:.1f} points better than "
            "`{played}`, by what {player} knew then.",
            seed=review.seed,
            loss=mark.loss,
            margin=mark.margin,
            played=mark.played,
            player=mark.player,
        )
        yield joined(mark.why)
