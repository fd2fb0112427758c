"""The faults that a record had before rulings corrected or withdrew its lines."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence

from tablelog.domain.events.rulings import Amendment
from tablelog.domain.record.line_of_play import LineKey
from tablelog.domain.record.numbering import lines_before
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import SeedCommitment
from tablelog.domain.referee.faults.located import Located, find_faults
from tablelog.domain.referee.faults.missing_lines import with_missing_lines
from tablelog.domain.referee.own_points import as_own_points


def with_history(
    record: Record,
    standing: list[Located],
    seed_commitments: Sequence[SeedCommitment],
    own_points: Collection[LineKey],
) -> tuple[list[Located], dict[Hashable, int]]:
    """Add the faults that rulings took out of the line, and say which ruling did."""
    known: dict[Hashable, Located] = {}
    removed_by: dict[Hashable, int] = {}
    earlier: list[tuple[int, int, set[Hashable]]] = []  # ruling, lines above it, their faults
    written = 0
    for number, as_written in lines_before(record, Amendment):
        then = as_own_points(as_written, own_points)
        faults = find_faults(record.setup, then, seed_commitments)[1]
        if not seed_commitments:
            faults = with_missing_lines(record.setup, then, faults)
        for located in faults:
            # Half of a two-part correction can break a rule that nobody ever broke.
            if located.key in known or located.moment.order >= written:
                known[located.key] = located
                removed_by[located.key] = number
        written = max((moment.order + 1 for moment in then.moments), default=0)
        earlier.append((number, written, {located.key for located in faults}))
    for located in standing:
        key, order = located.key, located.moment.order
        absent_before = (n for n, lines, keys in earlier if order < lines and key not in keys)
        known[key] = located._replace(since=max(absent_before, default=0))
        removed_by.pop(key, None)
    return sorted(known.values(), key=_line_order), removed_by


def _line_order(located: Located) -> tuple[int, bool]:
    moment = located.moment
    inserted = bool(moment.written_by) and moment.event is moment.entry.event
    return moment.order, not inserted
