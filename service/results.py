"""The record of a result that comes without its play."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Result
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Entry, Header, Record


def result_alone(
    header: Header, totals: Sequence[int] | None, places: Sequence[int | None] | None = None
) -> Record:
    """The totals and the places are in the order of the header's players."""
    if totals is None or len(totals) != len(header.setup.players):
        raise TablelogError(Message("A result needs one total for each player."))
    return Record(header, (Entry(Result(tuple(enumerate(totals)))),))
