"""Which edition holds for a record that names none."""

from __future__ import annotations

from tablelog.domain.editions.boards import TOURNAMENT_BOARDS
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.events.lines import Claim, Note, Places, Round, Score
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.record import FIRST_EDITION, READ_AS, Record
from tablelog.domain.rules.setup import Setup


def under_boards(record: Record, edition: AnyEdition) -> Record:
    """For a record that names no edition. Its chain stays, and so do its receipts and its id."""
    setup = record.setup
    if edition is setup.edition:
        return record
    changed = Setup(setup.rules, edition, setup.players, setup.stated_options)
    return record._replace(header=record.header._replace(setup=changed))


def rests_on_figures(record: Record) -> bool:
    """False for a result alone, which every edition reads alike."""
    bare = Round | Score | Places | Note | Claim | Ruling
    return bool(record.branches) or not all(isinstance(e.event, bare) for e in record.entries)


def needs_pin(record: Record) -> bool:
    """Whether the record's text would be read under another edition without a meta line."""
    header = record.header
    if header.implied_edition is None:
        return False
    if record.setup.edition.base:
        return True
    if header.seals:
        return False
    if header.pinned and record.setup.rules.has_settable_boards:
        return not record.is_result_alone  # or else the reader's own boards would hold
    if not rests_on_figures(record):
        return False
    return header.implied_edition != record.setup.rules.components.EDITIONS[0]


def notice(record: Record) -> Message | None:
    """What an audit says of a record that is read under another edition than it might expect."""
    header, newest = record.header, record.setup.rules.components.EDITIONS[0]
    if header.implied_edition and record.setup.edition.base:
        return _notice_of_boards(record)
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


def _notice_of_boards(record: Record) -> Message | None:
    if record.is_result_alone or record.header.seals:
        return None
    if not record.header.takes_default_boards:
        return Message(
            "The game is judged by the boards that were copied into its record. A seal covers "
            "them; a receipt alone does not."
        )
    if record.setup.edition.name == TOURNAMENT_BOARDS:
        return Message(
            "The record names no edition, so it is judged by the boards that are set for its "
            "tournament. Any change or seal copies them into it."
        )
    return Message(
        "The record names no edition, so it is judged by the boards that you have set. Any "
        "change or seal copies them into it."
    )
