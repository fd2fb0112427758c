"""The audit of one game: its judgement, whether it is whole, and the verdict that follows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.lines import write_decision, write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.implied_edition import notice
from tablelog.domain.record.record import Record
from tablelog.domain.referee.bot_seats import awaited
from tablelog.domain.referee.claims import FiledClaim
from tablelog.domain.referee.consequences import consequence
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement, Verdict
from tablelog.domain.referee.official_result import RankingSummary, Totals
from tablelog.domain.referee.refusals import without_cards
from tablelog.domain.rules.unchecked import Unknown
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.replays.audit.answers import UNKNOWN, Answer, answers
from tablelog.replays.audit.integrity import ChainSummary, Integrity
from tablelog.replays.audit.integrity import Checks as Checks
from tablelog.replays.audit.older_edition import older_edition_hint


class ClaimSummary(TypedDict):
    number: int
    by: str
    text: str
    open: bool
    answered_by: list[int]
    at: str | None
    line: int | None


class RulingSummary(TypedDict):
    number: int
    decision: str
    answers: list[int]  # none once it is overturned
    by: str
    reason: str
    at: str | None
    line: int | None
    overturned_by: int | None
    effect: str  # what it has done, where its kind does not say


class WithdrawnLine(TypedDict):
    """A line that a ruling took out or corrected."""

    ref: str
    text: str
    ruling: int


class Audit(NamedTuple):
    """What `audit --json` gives, under the same names."""

    source: str
    game: str
    verdict: str
    finished: bool
    findings: list[Finding]
    scores: Totals
    winners: list[str]
    declared: Totals | None
    official: Totals
    places: dict[str, int]
    outcomes: list[RankingSummary]
    assumed: list[str]
    unknowns: list[str]
    claims: list[ClaimSummary]
    rulings: list[RulingSummary]
    withdrawn: list[WithdrawnLine]
    warnings: list[str]
    chain: ChainSummary | None
    edition: str = ""
    assumptions: Sequence[str] = ()  # `assumed`, as sentences
    signed_holds: Sequence[str] = ()  # players whose official total is the signed one, for a doubt
    trusted: Sequence[str] = ()  # players whose total in `scores` is only a score line's
    starter: str | None = None  # who clears every finding by starting round 1
    players: Sequence[str] = ()
    disputed: Sequence[Answer] = ()  # for the lines in dispute that have no finding
    unchecked: Sequence[Unknown] = ()  # the rest of `unknowns`, each with its topic

    def as_json(self) -> Json:
        found = self._asdict()
        del found["unchecked"]
        found["findings"] = [finding.as_json() for finding in self.findings]
        found["disputed"] = [answer.as_json() for answer in self.disputed]
        return found


def audit_of(
    judgement: Judgement,
    source: str = "<text>",
    checks: Checks | None = None,
    *,
    whole: Record | None = None,
    viewer: int = EVERYTHING,
) -> Audit:
    """`whole` is the record with its hidden cards, if the judged one is without them."""
    record, verdict, unknowns = judgement.record, judgement.verdict, list(judgement.unknowns)
    chain = None
    if (whole or record).header.seals or any(checks or ()):
        integrity = Integrity(whole or record, checks)
        chain = integrity.summary()
        if integrity.problems:
            verdict = Verdict.ALTERED
        elif integrity.uncovered:
            unknowns.append(Unknown("what was added after the seal", integrity.uncovered))
            verdict = Verdict.UNPROVEN if verdict in (Verdict.LEGAL, Verdict.RULED) else verdict
    findings = [
        finding
        if sees(viewer, located.fault.seen_by) or finding.excuse is Excuse.CORRECTED
        else finding._replace(message=without_cards(record.setup, finding.rule))
        for located, finding in zip(judgement.faults, judgement.findings, strict=True)
    ]
    warnings = [f"line {problem.line}: {problem.message}" for problem in record.warnings]
    warnings += filter(None, [notice(whole or record), older_edition_hint(judgement)])
    if any(pledge.picked for pledge in judgement.pledges):
        warnings.append("The host's seed was picked by hand, so its deals may have been known.")
    warnings += awaited(judgement)
    disputed = answers(judgement)
    leading = [answer.message for answer in disputed if answer.answer == UNKNOWN]
    weighted = len(judgement.outcomes) > 1
    return Audit(
        source,
        record.setup.rules.name,
        verdict.value,
        judgement.finished,
        findings,
        dict(judgement.scores),
        judgement.winners,
        judgement.declared and dict(judgement.declared),
        dict(judgement.official),
        dict(judgement.places),
        [ranking.as_json() for ranking in judgement.outcomes if weighted],
        judgement.assumed,
        [*leading, *map(str, unknowns)],
        [_claim_summary(claim) for claim in judgement.claims],
        *_rulings(judgement, viewer),
        warnings,
        chain,
        record.header.edition or record.setup.edition.name,
        judgement.assumptions,
        judgement.signed_holds,
        judgement.trusted,
        record.setup.name(judgement.starter),
        list(record.setup.players),
        disputed,
        unknowns,
    )


def _claim_summary(filed: FiledClaim) -> ClaimSummary:
    return ClaimSummary(
        number=filed.number,
        by=filed.claim.by,
        text=filed.claim.text,
        open=not filed.answered_by,
        answered_by=list(filed.answered_by),
        at=(filed.moment.entry.meta or {}).get("at"),
        line=filed.moment.entry.line,
    )


def _rulings(judgement: Judgement, viewer: int) -> tuple[list[RulingSummary], list[WithdrawnLine]]:
    setup = judgement.record.setup
    rulings, withdrawn = list[RulingSummary](), list[WithdrawnLine]()
    for moment in judgement.line_of_play.moments if judgement.disputes else ():
        event = moment.event
        if moment.ref and not (moment.struck_by or moment.withdrawn_by or moment.written_by):
            continue
        at, line = (moment.entry.meta or {}).get("at"), moment.entry.line
        if isinstance(ruling := seen_at_the_time(setup, event, viewer), Ruling):
            summary = RulingSummary(
                number=moment.ruling,
                decision=write_decision(setup, ruling),
                answers=[c.number for c in judgement.claims if moment.ruling in c.answered_by],
                by=ruling.by,
                reason=ruling.reason,
                at=at,
                line=line,
                overturned_by=moment.struck_by or None,
                effect=consequence(judgement, moment).words,
            )
            rulings.append(summary)
        elif moment.ref and (not moment.live or moment.entry.event is not event):
            text = write_event(setup, seen_at_the_time(setup, moment.entry.event, viewer))
            number = moment.withdrawn_by or moment.struck_by or moment.written_by
            withdrawn.append({"ref": str(moment.ref), "text": text, "ruling": number})
    return rulings, withdrawn


@dataclass(frozen=True)
class Unreadable:
    """What there is in place of an audit, where the record cannot be read."""

    source: str
    problems: Sequence[Problem]
    chain: ChainSummary | None = None

    @property
    def verdict(self) -> str:
        """A sealed record that an edit made unreadable is altered first of all."""
        return "altered" if self.chain and self.chain["problems"] else "unreadable"

    def as_json(self) -> Json:
        errors = [problem._asdict() for problem in self.problems]
        chain = {"chain": self.chain} if self.chain else {}
        return {"source": self.source, "verdict": self.verdict, "errors": errors, **chain}


def unreadable(source: str, error: UnreadableError, checks: Checks | None = None) -> Unreadable:
    record = error.partial
    if isinstance(record, Record) and (record.header.seals or any(checks or ())):
        return Unreadable(source, error.problems, Integrity(record, checks).summary())
    return Unreadable(source, error.problems)
