"""A call is a claim that a player files from their own seat, to bring an official to the table."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from math import ceil

from tablelog.domain.aggregate.entries import claim_entry
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.own_phrases import PLEASE_COME
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message, plural
from tablelog.domain.record.line_of_play import LineOfPlay, indexes_of
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.referee.claims import ABOUT, CALLED, FiledClaim, filed_claims
from tablelog.domain.text.normalising import tidy

PAUSE = timedelta(seconds=60)
MOST_WAITING = 3


class TooSoonError(TablelogError):
    code = "too-soon"

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        super().__init__(
            plural(
                "You have only just called. You can call again in {count} second.",
                "You have only just called. You can call again in {count} seconds.",
                count=seconds,
            )
        )

    def details(self) -> Json:
        return {"retry_after": self.seconds}


def call_entry(record: Record, seat: int, words: str, about: str | None) -> Entry:
    entry = claim_entry(record, tidy(words) or PLEASE_COME, record.setup.players[seat])
    step = {ABOUT: str(parse_ref(about))} if about else {}
    return entry._replace(meta={CALLED: True, **step})


def calls_in(line: LineOfPlay) -> list[FiledClaim]:
    return [filed for filed in filed_claims(line.moments) if filed.is_a_call]


def check_call(record: Record, player: str, call: Entry) -> None:
    """The limits are read from the record, so they hold in every process and after a restart."""
    line, about = line_of_play(record), (call.meta or {}).get(ABOUT)
    if about and not indexes_of(line.moments, parse_ref(about)):
        raise TablelogError(Message("This game has no such step."))
    own = [filed for filed in calls_in(line) if filed.claim.by == player]
    waiting = sum(not filed.answered_by for filed in own)
    if waiting >= MOST_WAITING:
        raise ConflictError(
            Message(
                "Your {count} calls are still on the officials' list. You can call again once one "
                "is answered.",
                count=waiting,
            )
        )
    if own and own[-1].at:
        left = datetime.fromisoformat(own[-1].at) + PAUSE - datetime.now(UTC)
        if timedelta() < left <= PAUSE:  # More is left only if the clock was put back.
            raise TooSoonError(ceil(left.total_seconds()))
