"""A store keeps only a refusal's English. The line is judged again, to give it in any language."""

from __future__ import annotations

from tablelog.domain.aggregate.host import Host
from tablelog.domain.aggregate.what_may_be_added import with_line
from tablelog.domain.errors import IllegalMoveError, TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC


def worded_again(english: str, then: Record, event: Event, seat: int | None) -> Message | None:
    """`then` is the game as it was. Only the very same words will do, so no more is shown."""
    for viewer in (PUBLIC, EVERYTHING) if seat is None else (seat,):
        try:
            if is_hosted(then.entries):
                Host(then).play(Entry(event), viewer)
            else:
                with_line(then, Entry(event), MAIN, viewer)
        except IllegalMoveError as error:
            if error.message == english:
                return error.message
        except TablelogError:  # The game was edited or corrected since.
            break
    return None
