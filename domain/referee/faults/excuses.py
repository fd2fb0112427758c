"""Why a finding may be the record's doing and no player's."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tablelog.domain.events.lines import Round
from tablelog.domain.events.rulings import Rewind
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.located import Located, explain_located


class Excuse(StrEnum):
    CORRECTED = "corrected"  # a ruling read the record otherwise, and the fault went
    MISSING = "missing"  # one more line would clear it
    SEATING = "seating"  # another starter would clear it


class Excused(NamedTuple):
    excuse: Excuse
    message: Message


def excuses_for(
    record: Record,
    faults: Sequence[Located],
    standing: Sequence[Located],
    removed_by: Mapping[Hashable, int],
    starter: int | None,
) -> dict[Hashable, Excused]:
    """By each fault's key. `standing` are those that the line still has after its rulings."""
    setup, standing_keys = record.setup, {located.key for located in standing}
    excuses, lacking_a_line = {}, {located.key for located in faults if located.missing}
    for located in faults:
        key = located.key
        number = None if key in standing_keys else removed_by.get(key)
        if number and not isinstance(record.rulings[number - 1], Rewind):
            message = Message(
                "The record was wrong, and ruling {number} corrected it. Nobody is at fault.",
                number=number,
            )
            excuses[key] = Excused(Excuse.CORRECTED, message)
        elif starter is not None and key in standing_keys:
            message = Message(
                "This fits if {player} started round 1. Nobody is accused.",
                player=setup.players[starter],
            )
            excuses[key] = Excused(Excuse.SEATING, message)
        elif located.missing or located.fault.clerical:
            excuses[key] = Excused(Excuse.MISSING, explain_located(setup, located))
        elif located.cause and located.cause.missing and located.cause.key not in lacking_a_line:
            message = Message(
                "This follows from the fault at {ref}.", ref=str(located.cause.moment.ref)
            )
            excuses[key] = Excused(Excuse.MISSING, message)
        elif located.cause and (located.cause.missing or located.cause.fault.clerical):
            excuses[key] = Excused(Excuse.MISSING, _follows_from_missing_line(located.cause))
    return excuses


def _follows_from_missing_line(cause: Located) -> Message:
    if isinstance(cause.missing, Round):
        return Message(
            "This cannot be judged until round {number} has its line.", number=cause.missing.number
        )
    return Message(
        "The line that is missing at {ref} would clear this too.", ref=str(cause.moment.ref)
    )
