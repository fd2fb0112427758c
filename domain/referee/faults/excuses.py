"""Why a finding may be the record's doing and no player's."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tablelog.domain.events.lines import Round
from tablelog.domain.events.rulings import Rewind
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.located import Located, explain_located


class Excuse(StrEnum):
    CORRECTED = "corrected"  # a ruling read the record otherwise, and the fault went
    MISSING = "missing"  # one more line would clear it
    SEATING = "seating"  # another starter would clear it


class Excused(NamedTuple):
    excuse: Excuse
    message: str


def excuses_for(
    record: Record,
    faults: Sequence[Located],
    standing: Sequence[Located],
    removed_by: Mapping[Hashable, int],
    starter: int | None,
) -> dict[Hashable, Excused]:
    """By each fault's key. `standing` are those that the line still has after its rulings."""
    setup, still, found = record.setup, {located.key for located in standing}, {}
    for located in faults:
        key, cause = located.key, located.cause
        number = None if key in still else removed_by.get(key)
        if number and not isinstance(record.rulings[number - 1], Rewind):
            said = f"The record was wrong, and ruling {number} corrected it. Nobody is at fault."
            found[key] = Excused(Excuse.CORRECTED, said)
        elif starter is not None and key in still:
            said = f"This fits if {setup.players[starter]} started round 1. Nobody is accused."
            found[key] = Excused(Excuse.SEATING, said)
        elif located.missing or located.fault.clerical:
            found[key] = Excused(Excuse.MISSING, explain_located(setup, located))
        elif cause and isinstance(cause.missing, Round):
            said = f"This cannot be judged until round {cause.missing.number} has its line."
            found[key] = Excused(Excuse.MISSING, said)
        elif cause and (cause.missing or cause.fault.clerical):
            said = f"The line that is missing at {cause.moment.ref} would clear this too."
            found[key] = Excused(Excuse.MISSING, said)
    return found
