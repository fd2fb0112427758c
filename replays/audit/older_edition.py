"""The way out for a loose record that was dealt from a game's first edition, and names none."""

from __future__ import annotations

from tablelog.domain.events.lines import TableStep
from tablelog.domain.record.record import FIRST_EDITION, READ_AS
from tablelog.domain.referee.judgement import Judgement


def older_edition_hint(judgement: Judgement) -> str | None:
    """Only a hint: a misnamed card looks the same, and must not change any price."""
    header = judgement.record.header
    if header.implied_edition in (None, FIRST_EDITION) or header.seals or header.pinned:
        return None
    if not any(
        isinstance(located.moment.event, TableStep) and located.fault.rests_on
        for located in judgement.faults
    ):
        return None
    return (
        f"The record names no edition, so it is read under {header.implied_edition}, the real "
        f"cards. Only if an earlier tablelog dealt this game from the made-up cards of "
        f'{FIRST_EDITION}, add this line to the header: meta {{"{READ_AS}": "{FIRST_EDITION}"}}'
    )
