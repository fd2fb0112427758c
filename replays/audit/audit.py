"""The audit of one game: its judgement, whether it is whole, and the verdict that follows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import FinalRuling, Overturn, Ruling, Warn
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.notation.lines import write_decision, write_event
from tablelog.domain.record.implied_edition import notice
from tablelog.domain.record.record import Record
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.projections.findings import Finding
from tablelog.projections.judgement import Judgement, Verdict
from tablelog.projections.official_result import Totals
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.audit.integrity import Integrity
from tablelog.replays.refusals import without_cards


class Checks(NamedTuple):
    """What a record's chain is held against, besides its own seals."""

    receipt: Receipt | None = None
    signer: str | None = None
    stored_links: Sequence[str] = ()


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
    outcomes: list[Json]
    assumed: list[str]
    unknowns: list[str]
    claims: list[Json]
    rulings: list[Json]
    withdrawn: list[Json]
    warnings: list[str]
    chain: Json | None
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
        integrity = Integrity(whole or record, **(checks or Checks())._asdict())
        chain = integrity.as_json()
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
        [outcome.as_json() for outcome in judgement.outcomes if weighted],
        judgement.assumed,
        unknowns,
        *_disputes(judgement, viewer),
        warnings,
        chain,
        record.header.edition or record.setup.edition.name,
        judgement.assumptions,
        judgement.signed_holds,
    )


def _disputes(judgement: Judgement, viewer: int) -> tuple[list[Json], list[Json], list[Json]]:
    """The claims, the rulings, and the lines that rulings took out or corrected."""
    setup, claims, rulings, withdrawn = judgement.record.setup, list[Json](), [], []
    for moment in judgement.line.moments if judgement.disputes else ():
        event = moment.event
        if moment.ref and not (moment.struck_by or moment.withdrawn_by or moment.written_by):
            continue
        when = {"at": (moment.entry.meta or {}).get("at"), "line": moment.entry.line}
        if isinstance(event, Claim):
            claims.append({"by": event.by, "text": event.text, "open": True, **when})
        elif isinstance(ruling := seen_at_the_time(setup, event, viewer), Ruling):
            decision = write_decision(setup, ruling)
            said = {"decision": decision, "by": ruling.by, "reason": ruling.reason, **when}
            rulings.append(
                {"number": moment.ruling, **said, "overturned_by": moment.struck_by or None}
            )
            if moment.live:
                _answer(claims, ruling)
        elif moment.ref and (not moment.live or moment.entry.event is not event):
            text = write_event(setup, seen_at_the_time(setup, moment.entry.event, viewer))
            number = moment.withdrawn_by or moment.struck_by or moment.written_by
            withdrawn.append({"ref": str(moment.ref), "text": text, "ruling": number})
    return claims, rulings, withdrawn


def _answer(claims: list[Json], ruling: Ruling) -> None:
    """A ruling does not say which claim it is about, so in doubt a claim stays open."""
    waiting = [claim for claim in claims if claim["open"]]
    if isinstance(ruling, Warn | Overturn) and not ruling.for_ref:
        return
    for claim in waiting if isinstance(ruling, FinalRuling) else waiting[:1]:
        claim["open"] = False


def unreadable(source: str, error: UnreadableError, checks: Checks | None = None) -> Json:
    """A sealed record that an edit made unreadable is altered first of all."""
    found: Json = {"source": source, "verdict": "unreadable", **error.details()}
    record, checks = error.partial, checks or Checks()
    if isinstance(record, Record) and (record.header.seals or any(checks)):
        found["chain"] = Integrity(record, **checks._asdict()).as_json()
        found["verdict"] = "altered" if found["chain"]["problems"] else "unreadable"
    return found


def not_a_record(source: str, message: str) -> Json:
    return unreadable(source, UnreadableError([Problem(1, 1, message)]))
