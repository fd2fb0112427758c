"""Which shipped edition holds for a record that names none, and was neither stored nor sealed."""

from __future__ import annotations

from tablelog.domain.events.lines import Claim, Note, Places, Round, Score
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.record import FIRST_EDITION, READ_AS, Record


def rests_on_figures(record: Record) -> bool:
    """False for a result alone, which every edition reads alike."""
    bare = Round | Score | Places | Note | Claim | Ruling
    return bool(record.branches) or not all(isinstance(e.event, bare) for e in record.entries)


def needs_pin(record: Record) -> bool:
    """Whether the record's text would be read under another edition without a meta line."""
    header = record.header
    if header.edition or header.seals or not rests_on_figures(record):
        return False
    return header.implied_edition != record.setup.rules.components.EDITIONS[0]


def notice(record: Record) -> Message | None:
    """What an audit says of a record that is read under an older edition than it might expect."""
    header, newest = record.header, record.setup.rules.components.EDITIONS[0]
    if header.implied_edition in (None, newest) or not rests_on_figures(record):
        return None
    if header.seals:
        return Message(
            "The record names no edition, and is read under {edition}, a guess at the cards, as "
            "it was when it was sealed.",
            edition=FIRST_EDITION,
        )
    if header.pinned:
        return Message(
            "The record names no edition, and is read under {edition}, a guess at the cards, as "
            "its `{key}` line says.",
            edition=FIRST_EDITION,
            key=READ_AS,
        )
    return Message(
        "The record names no edition, and is read under {edition}, a guess at the cards, as it "
        "was when it was stored.",
        edition=FIRST_EDITION,
    )
