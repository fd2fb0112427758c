"""A move that a missing line would excuse is a fault after all, once an official rules it one."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

from tablelog.domain.events import rulings
from tablelog.domain.events.lines import Event
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.ruling_effect_on_findings import RulingsInForce
from tablelog.domain.text.normalising import fold


def with_confirmed_faults(
    record: Record,
    faults: Sequence[Located],
    in_force: RulingsInForce,
    removed_by: Mapping[Hashable, int],
) -> list[Located]:
    """Their knock-ons keep their excuse, so no total counts otherwise for this."""

    def is_confirmed(located: Located) -> bool:
        if number := removed_by.get(located.key):
            remover = record.rulings[number - 1]
            if isinstance(remover, rulings.Rewind) and remover.target == located.moment.ref:
                return True
        if any(_replays_it(record, moment.event, located) for moment in in_force.final):
            return True
        naming = in_force.by_line.get(located.moment.key, ())
        return any(_takes_it_as_real(moment.event, located) for moment in naming)

    return [
        each._replace(missing=None) if each.has_two_readings and is_confirmed(each) else each
        for each in faults
    ]


def _replays_it(record: Record, ruling: Event, located: Located) -> bool:
    """Whether it assigns the result of another move in the place of this one."""
    if not isinstance(ruling, rulings.Assign):
        return False
    names = [share.branch for share in ruling.shares if fold(share.branch) in record.branches]
    return any(record.ancestry(name)[0].fork == located.moment.ref for name in names)


def _takes_it_as_real(ruling: Event, located: Located) -> bool:
    """Of a ruling that names the line. To punish somebody else is not to blame who moved."""
    if isinstance(ruling, rulings.Adjust) and ruling.points > 0:
        return True
    if isinstance(ruling, rulings.SeatRuling):
        return ruling.seat == located.seat
    return not isinstance(ruling, rulings.Rejected | rulings.Rewriting | rulings.Strike)
