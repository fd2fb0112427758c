"""The audit of one game: its judgement, whether it is whole, and the verdict that follows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tablelog.domain.data import Json
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.record.implied_edition import notice
from tablelog.domain.record.record import Record
from tablelog.domain.referee.bot_seats import awaited
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement, Verdict
from tablelog.domain.referee.official_result import RankingSummary, Totals
from tablelog.domain.referee.refusals import without_cards
from tablelog.domain.rules.unchecked import Unknown
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.replays.audit.answers import UNKNOWN, Answer, answers
from tablelog.replays.audit.disputes import (
    ClaimSummary,
    RulingSummary,
    WithdrawnLine,
    claim_summaries,
    ruling_summaries,
    withdrawn_lines,
)
from tablelog.replays.audit.integrity import ChainSummary, Checks, Integrity
from tablelog.replays.audit.older_edition import older_edition_hint

# The keys of `audit --json`, in their order. Each is an attribute of `Audit`.
_JSON_KEYS = (
    "source",
    "game",
    "verdict",
    "finished",
    "findings",
    "scores",
    "winners",
    "declared",
    "official",
    "places",
    "outcomes",
    "assumed",
    "unknowns",
    "claims",
    "rulings",
    "withdrawn",
    "warnings",
    "chain",
    "edition",
    "assumptions",
    "signed_holds",
    "trusted",
    "starter",
    "players",
    "disputed",
    "declared_places",
    "tie_broken",
)


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """A judgement as one viewer may read it, with where the record lies and whether it is whole.

    It has the keys of `audit --json` as attributes, each worked out when it is first asked for.
    Equality, `repr` and pickling go by those alone, so they show no hidden card, and an
    unpickled audit has no `judgement`.
    """

    judgement: Judgement
    source: str
    viewer: int
    chain: ChainSummary | None
    unsealed: Message | None  # why the seal does not cover the whole game
    edition_notice: str | None

    def as_json(self) -> Json:
        found = {key: getattr(self, key) for key in _JSON_KEYS}
        found["findings"] = [finding.as_json() for finding in self.findings]
        found["disputed"] = [answer.as_json() for answer in self.disputed]
        return found

    def __getstate__(self) -> Json:
        return {key: getattr(self, key) for key in (*_JSON_KEYS, "unchecked")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Audit) and self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        facts = ", ".join(f"{key}={value!r}" for key, value in self.__getstate__().items())
        return f"Audit({facts})"

    # What the chain and the viewer add to the judgement.

    @cached_property
    def verdict(self) -> str:
        if self.chain and self.chain["problems"]:
            return Verdict.ALTERED.value
        verdict = self.judgement.verdict
        if self.unsealed and verdict in (Verdict.LEGAL, Verdict.RULED):
            return Verdict.UNPROVEN.value
        return verdict.value

    @cached_property
    def findings(self) -> list[Finding]:
        judgement, findings = self.judgement, []
        for located, finding in zip(judgement.faults, judgement.findings, strict=True):
            if sees(self.viewer, located.fault.seen_by) or finding.excuse is Excuse.CORRECTED:
                findings.append(finding)
            else:
                message = without_cards(judgement.record.setup, finding.rule)
                findings.append(finding._replace(message=message))
        return findings

    @cached_property
    def disputed(self) -> list[Answer]:
        """For the lines in dispute that have no finding."""
        return answers(self.judgement)

    @cached_property
    def unchecked(self) -> list[Unknown]:
        """The `unknowns` that are about no line in dispute, each with its topic."""
        unchecked = list(self.judgement.unknowns)
        if self.unsealed:
            unchecked.append(Unknown(Message("what was added after the seal"), self.unsealed))
        return unchecked

    @cached_property
    def unknowns(self) -> list[str]:
        disputed = [answer.message for answer in self.disputed if answer.answer == UNKNOWN]
        return [*disputed, *map(str, self.unchecked)]

    @cached_property
    def warnings(self) -> list[str]:
        judgement = self.judgement
        warnings: list[str] = [
            Message("line {line}: {problem}", line=problem.line, problem=problem.message)
            for problem in judgement.record.warnings
        ]
        warnings += filter(None, [self.edition_notice, older_edition_hint(judgement)])
        if judgement.examination.own_points:
            warnings.append(
                Message(
                    "The scores fit as each round's own points, and not as running totals, so "
                    "they are read as that and added up. To leave no doubt, write such lines "
                    'with "earned" in place of "score".'
                )
            )
        if any(commitment.picked for commitment in judgement.seed_commitments):
            warnings.append(
                Message("The host's seed was picked by hand, so its deals may have been known.")
            )
        return [*warnings, *awaited(judgement)]

    @cached_property
    def claims(self) -> list[ClaimSummary]:
        return claim_summaries(self.judgement)

    @cached_property
    def rulings(self) -> list[RulingSummary]:
        return ruling_summaries(self.judgement, self.viewer)

    @cached_property
    def withdrawn(self) -> list[WithdrawnLine]:
        return withdrawn_lines(self.judgement, self.viewer)

    # The rest is the judgement's, and is explained there. A script may change what it is given,
    # so what the judgement keeps is handed out as a copy.

    @cached_property
    def game(self) -> str:
        return self.judgement.record.setup.rules.name

    @cached_property
    def edition(self) -> str:
        header = self.judgement.record.header
        return header.edition or header.setup.edition.name

    @cached_property
    def players(self) -> list[str]:
        return list(self.judgement.record.setup.players)

    @cached_property
    def starter(self) -> str | None:
        return self.judgement.record.setup.name(self.judgement.starter)

    @cached_property
    def finished(self) -> bool:
        return self.judgement.finished

    @cached_property
    def declared(self) -> Totals | None:
        declared = self.judgement.declared
        return None if declared is None else dict(declared)

    @cached_property
    def declared_places(self) -> dict[str, int] | None:
        declared = self.judgement.declared_places
        return None if declared is None else dict(declared)

    @cached_property
    def tie_broken(self) -> bool:
        return self.judgement.has_a_tie_broken

    @cached_property
    def scores(self) -> Totals:
        return dict(self.judgement.scores)

    @cached_property
    def trusted(self) -> list[str]:
        return self.judgement.trusted

    @cached_property
    def official(self) -> Totals:
        return dict(self.judgement.official)

    @cached_property
    def signed_holds(self) -> list[str]:
        return self.judgement.signed_holds

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(self.judgement.places)

    @cached_property
    def winners(self) -> list[str]:
        return self.judgement.winners

    @cached_property
    def outcomes(self) -> list[RankingSummary]:
        """Only after a weighted ruling."""
        rankings = self.judgement.outcomes
        return [ranking.as_json() for ranking in rankings] if len(rankings) > 1 else []

    @cached_property
    def assumed(self) -> list[str]:
        return list(self.judgement.assumed)

    @cached_property
    def assumptions(self) -> Sequence[Message]:
        return self.judgement.assumptions


def audit_of(
    judgement: Judgement,
    source: str = "<text>",
    checks: Checks | None = None,
    *,
    whole: Record | None = None,
    viewer: int = EVERYTHING,
) -> Audit:
    """`whole` is the record with its hidden cards, if the judged one is without them. The audit
    does not keep it."""
    record = whole or judgement.record
    chain = unsealed = None
    if integrity := _integrity(record, checks):
        chain = integrity.summary()
        if not integrity.problems:
            unsealed = integrity.uncovered
    return Audit(judgement, source, viewer, chain, unsealed, notice(record))


def _integrity(record: Record, checks: Checks | None) -> Integrity | None:
    """None where there is nothing to hold the record against."""
    if record.header.seals or record.header.earlier or any(checks or ()):
        return Integrity(record, checks)
    return None


@dataclass(frozen=True)
class Unreadable:
    """What there is in place of an audit, where the record cannot be read."""

    source: str
    problems: Sequence[Problem]
    chain: ChainSummary | None = None

    @property
    def verdict(self) -> str:
        """A sealed record that an edit made unreadable is altered first of all."""
        if self.chain and self.chain["problems"]:
            return Verdict.ALTERED.value
        return Verdict.UNREADABLE.value

    def as_json(self) -> Json:
        errors = [problem._asdict() for problem in self.problems]
        found: Json = {"source": self.source, "verdict": self.verdict, "errors": errors}
        if self.chain:
            found["chain"] = self.chain
        return found


def unreadable(source: str, error: UnreadableError, checks: Checks | None = None) -> Unreadable:
    record = error.partial
    if isinstance(record, Record) and (integrity := _integrity(record, checks)):
        return Unreadable(source, error.problems, integrity.summary())
    return Unreadable(source, error.problems)
