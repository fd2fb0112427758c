"""The audit of one game: its judgement, whether it is whole, and the verdict that follows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import FinalRuling, Overturn, Ruling, Warn
from tablelog.domain.notation.lines import write_decision, write_event
from tablelog.domain.record.implied_edition import notice
from tablelog.domain.record.record import Record
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.projections.findings import Finding
from tablelog.projections.judgement import Judgement, Verdict
from tablelog.projections.official_result import RankingSummary, Totals
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.audit.integrity import ChainSummary, Integrity
from tablelog.replays.audit.integrity import Checks as Checks
from tablelog.replays.refusals import without_cards


class ClaimSummary(TypedDict):
    by: str
    text: str
    open: bool
    at: str | None
    line: int | None


class RulingSummary(TypedDict):
    number: int
    decision: str
    by: str
    reason: str
    at: str | None
    line: int | None
    overturned_by: int | None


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

    def as_json(self) -> Json:
        return {**self._asdict(), "findings": [finding.as_json() for finding in self.findings]}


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
            unknowns.append("Steps or rulings were added after the last seal; seal the game again.")
            verdict = Verdict.UNPROVEN if verdict in (Verdict.LEGAL, Verdict.RULED) else verdict
    findings = [
        finding
        if sees(viewer, located.fault.seen_by)
        else finding._replace(message=without_cards(record.setup, finding.rule))
        for located, finding in zip(judgement.faults, judgement.findings, strict=True)
    ]
    warnings = [f"line {problem.line}: {problem.message}" for problem in record.warnings]
    warnings += filter(None, [notice(whole or record)])
    if any(pledge.picked for pledge in judgement.pledges):
        warnings.append("The host's seed was picked by hand, so its deals may have been known.")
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
        unknowns,
        *_disputes(judgement, viewer),
        warnings,
        chain,
        record.header.edition or record.setup.edition.name,
        judgement.assumptions,
        judgement.signed_holds,
    )


def _disputes(
    judgement: Judgement, viewer: int
) -> tuple[list[ClaimSummary], list[RulingSummary], list[WithdrawnLine]]:
    setup = judgement.record.setup
    claims, rulings, withdrawn = list[ClaimSummary](), list[RulingSummary](), list[WithdrawnLine]()
    for moment in judgement.line.moments if judgement.disputes else ():
        event = moment.event
        if moment.ref and not (moment.struck_by or moment.withdrawn_by or moment.written_by):
            continue
        at, line = (moment.entry.meta or {}).get("at"), moment.entry.line
        if isinstance(event, Claim):
            claims.append(ClaimSummary(by=event.by, text=event.text, open=True, at=at, line=line))
        elif isinstance(ruling := seen_at_the_time(setup, event, viewer), Ruling):
            summary = RulingSummary(
                number=moment.ruling,
                decision=write_decision(setup, ruling),
                by=ruling.by,
                reason=ruling.reason,
                at=at,
                line=line,
                overturned_by=moment.struck_by or None,
            )
            rulings.append(summary)
            if moment.live:
                _answer(claims, ruling)
        elif moment.ref and (not moment.live or moment.entry.event is not event):
            text = write_event(setup, seen_at_the_time(setup, moment.entry.event, viewer))
            number = moment.withdrawn_by or moment.struck_by or moment.written_by
            withdrawn.append({"ref": str(moment.ref), "text": text, "ruling": number})
    return claims, rulings, withdrawn


def _answer(claims: list[ClaimSummary], ruling: Ruling) -> None:
    """A ruling does not say which claim it is about, so in doubt a claim stays open."""
    waiting = [claim for claim in claims if claim["open"]]
    if isinstance(ruling, Warn | Overturn) and not ruling.for_ref:
        return
    for claim in waiting if isinstance(ruling, FinalRuling) else waiting[:1]:
        claim["open"] = False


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
