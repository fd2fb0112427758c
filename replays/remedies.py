"""Which remedies fit a finding, and what each would give. The official picks; the tool never."""

from __future__ import annotations

from contextlib import suppress
from operator import attrgetter

from tablelog.domain.aggregate.entries import ruling_entry
from tablelog.domain.aggregate.what_may_be_added import with_ruling
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.audit.counting_totals import totals_that_count
from tablelog.replays.audit.decisions import decision_in_words

_MOST_BRANCHES = 6


def before_ruling(record: Record, number: int | None) -> Judgement:
    """The game as the official found it who made that ruling."""
    indexes = [n for n, entry in enumerate(record.entries) if isinstance(entry.event, Ruling)]
    if number:
        earlier = record._replace(entries=record.entries[: indexes[number - 1]])
        with suppress(TablelogError):
            return Judgement(earlier)
    return Judgement(record)


def index_of(judgement: Judgement, finding: Finding) -> int | None:
    """Where a finding stands in another judgement of its game, if that has it."""
    key = attrgetter("ref", "rule", "player")
    same = (n for n, other in enumerate(judgement.findings) if key(other) == key(finding))
    return next(same, None)


def if_ruled(record: Record, decision: str, viewer: int = EVERYTHING) -> Judgement | None:
    """None if that ruling would be refused."""
    try:
        return with_ruling(record, ruling_entry(record, decision, "-", "-"), viewer)
    except TablelogError:
        return None


def fitting_kinds(judgement: Judgement, located: Located, finding: Finding) -> list[str]:
    """The kinds of ruling that suit a finding. A fourth stands in for one that would be refused.

    Each is a ruling's word, but `adjust` is told apart as `deduct` and `award`.
    """
    is_over = judgement.finished
    if finding.excuse is Excuse.SEATING:
        return ["stands", "signed"]
    if finding.excuse is Excuse.MISSING:
        return ["insert", "stands", "signed"] if is_over else ["insert", "rewind", "stands"]
    return kinds_for_a_fault(judgement, located)


def kinds_for_a_fault(judgement: Judgement, located: Located) -> list[str]:
    """As `fitting_kinds`, if the record is right and complete."""
    event, is_over = located.moment.event, judgement.finished
    if located.fault.rule == "record/score":
        if judgement.declared:
            return ["correct", "signed", "replace"]
        # Left to stand, a total that can be recomputed is corrected all the same.
        if "computed" in located.fault.facts:
            return ["correct", "replace"]
        return ["correct", "stands", "replace"]
    if not isinstance(event, StepEvent):
        return ["replace", "strike", "stands"]
    if not is_a_move(located):
        return ["replace", "stands", "void"] if is_over else ["rewind", "replace", "stands"]
    points = "award" if _lost_by_it(located) else "deduct"
    if not is_over:
        if located.fault.wrong_sum:
            return ["repay", "rewind", "stands", points]
        return ["rewind", points, "stands"]
    return [points, "assign", "stands", "warn"]


def is_a_move(located: Located) -> bool:
    """Whether the fault lies in a player's decision."""
    event = located.moment.event
    return isinstance(event, PlayerStep) and not event.CHANCE


def _lost_by_it(located: Located) -> bool:
    """Whether the player paid too much, or got too little."""
    wrong = located.fault.wrong_sum
    return wrong is not None and wrong.owed(wrong.due.nearest(wrong.stated)[0]) < 0


def remedies(judgement: Judgement, ref: str) -> list[tuple[Message, Audit]]:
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
        if ruled := if_ruled(record, decision):
            words = decision_in_words(ruled.record, ruled.record.rulings[-1])
            found.append((joined([words, totals_that_count(ruled, ref)]), audit_of(ruled)))
    return found
