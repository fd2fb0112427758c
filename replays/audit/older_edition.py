"""A hint for a record that names no edition, and may have been dealt from the first one."""

from __future__ import annotations

from tablelog.domain.events.lines import TableStep
from tablelog.domain.messages import Message
from tablelog.domain.record.record import FIRST_EDITION, READ_AS
from tablelog.domain.referee.judgement import Judgement


def older_edition_hint(judgement: Judgement) -> Message | None:
    """Only a hint: a misnamed card looks the same, and must not change any price."""
    header = judgement.record.header
    if header.implied_edition in (None, FIRST_EDITION) or header.seals or header.pinned:
        return None
    if header.setup.edition.base:  # the user's boards
        return None
    if not any(
        isinstance(located.moment.event, TableStep) and located.fault.rests_on
        for located in judgement.faults
    ):
        return None
    return Message(
        "The record names no edition, so it is read under {edition}, the real cards. Only if an "
        "earlier tablelog dealt this game from the made-up cards of {first}, add this line to "
        "the header: {line}",
        edition=header.implied_edition,
        first=FIRST_EDITION,
        line=f'meta {{"{READ_AS}": "{FIRST_EDITION}"}}',
    )
