"""What each remedy for a fault would give. The official picks one; the tool never does."""

from __future__ import annotations

from contextlib import suppress

from tablelog.domain.aggregate.entries import ruling_entry
from tablelog.domain.aggregate.what_may_be_added import with_ruling
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.audit.audit import Audit, audit_of

_MOST_BRANCHES = 6


def before_ruling(record: Record, number: int | None) -> Judgement:
    """The game as the official found it who made that ruling."""
    indexes = [n for n, entry in enumerate(record.entries) if isinstance(entry.event, Ruling)]
    if number:
        earlier = record._replace(entries=record.entries[: indexes[number - 1]])
        with suppress(TablelogError):
            return Judgement(earlier)
    return Judgement(record)


def remedies(judgement: Judgement, ref: str) -> list[tuple[str, Audit]]:
    """Each ruling that could be made on the fault at `ref`, with the audit that would follow."""
    record = judgement.record
    record = record._replace(header=record.header._replace(seals=()))
    decisions = [f"{kind} {ref}" for kind in ("correct", "repay", "stands", "rewind")]
    decisions.append("signed")
    if not judgement.finished:
        decisions.append("close")
    decisions += [f"assign {branch.name}" for branch in record.branches.values()][:_MOST_BRANCHES]
    found = []
    for decision in decisions:
        with suppress(TablelogError):
            ruled = with_ruling(record, ruling_entry(record, decision, "-", "-"), EVERYTHING)
            found.append((decision, audit_of(ruled)))
    return found
