"""Which of a game's branches outlive its correction."""

from __future__ import annotations

from tablelog.domain.corrections.seating import Seating
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import Event
from tablelog.domain.events.refs import Ref
from tablelog.domain.record.line_of_play import LineOfPlay
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Branch, Record
from tablelog.domain.text.normalising import fold


def branches_that_fit(old: Record, record: Record, seating: Seating) -> dict[str, Branch]:
    """The record's own, and each old one whose play up to its fork is still the same."""
    if not old.branches or not seating.is_unchanged or old.setup.rules is not record.setup.rules:
        return dict(record.branches)
    was, now = line_of_play(old), line_of_play(record)
    kept: dict[str, Branch] = {}
    for key, branch in old.branches.items():
        if key in record.branches:
            continue
        parent = fold(branch.parent)
        if parent == MAIN:
            fits = _written_above(was, branch.fork) == _written_above(now, branch.fork)
        else:
            fits = parent in kept or _is_the_same(old.branches[parent], record.branches.get(parent))
        if fits:
            kept[key] = _for_its_seat(branch, seating)
    return {**record.branches, **kept}


def _written_above(line: LineOfPlay, fork: Ref) -> list[Event] | None:
    try:
        above = line.moments[: line.index_before(fork)]
    except NotFoundError:
        return None
    return [moment.entry.event for moment in above if moment.ref and not moment.ref.suffix]


def _is_the_same(old: Branch, new: Branch | None) -> bool:
    if new is None or new.fork != old.fork:
        return False
    return [entry.event for entry in old.entries] == [entry.event for entry in new.entries]


def _for_its_seat(branch: Branch, seating: Seating) -> Branch:
    """A private branch names its player."""
    if not (branch.meta and branch.meta.get("seat")):
        return branch
    return branch._replace(meta={**branch.meta, "seat": seating.name(str(branch.meta["seat"]))})
