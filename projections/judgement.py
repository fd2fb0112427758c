"""All that the rules and rulings say about one line of play: findings, results and verdict."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events import FINAL_RULINGS, Claim, Result, Ruling
from tablelog.domain.line_of_play import Line, Moment
from tablelog.domain.numbering import line_of_play
from tablelog.domain.record import MAIN, Record
from tablelog.domain.refs import Ref
from tablelog.domain.seeds import pledges
from tablelog.domain.text import fold
from tablelog.projections.faults import Located, clean_run, find_faults
from tablelog.projections.findings import Finding, make_findings, rulings_on, with_history
from tablelog.projections.results import Outcome, Totals, outcome_of
from tablelog.projections.run import Run

# From the one that stands highest, with its exit status.
VERDICTS = {
    "altered": 3,
    "unreadable": 2,
    "illegal": 1,
    "unfinished": 4,
    "unproven": 5,
    "ruled": 0,
    "legal": 0,
}


class Judgement:
    """Raises `UnreadableError` for a ruling that cannot be carried out."""

    def __init__(self, record: Record, branch: str = MAIN, to: Ref | None = None) -> None:
        self.record, self.branch = record, branch
        self.is_main = fold(branch) == MAIN
        setup, self.pledges = record.setup, pledges(record.entries)
        self.faults: list[Located] = []
        self.findings: list[Finding] = []
        self.disputes: list[Moment] = []  # the claims and rulings in the line
        self._results: list[tuple[int, Result]] = []  # each with its order
        plain = self.is_main and to is None and not self.pledges and clean_run(record)
        if plain:
            self.run, self._results = plain
        else:
            self._follow_the_line(to)
        self.unknowns = self.run.unknowns()
        self._rests_on = set(setup.game.rests_on(self.run.table, None))
        self.scores: Totals = self.run.scores_by_name()
        self.declared = self._declared_above(None)
        ruled = [m for m in self.disputes if m.ruling and m.live and self.is_main]
        self.rulings = [moment.event for moment in ruled if isinstance(moment.event, Ruling)]
        finals = [m for m, r in zip(ruled, self.rulings, strict=True) if r.kind in FINAL_RULINGS]
        self.finished = self.run.finished or bool(finals)
        self.signed_holds = [] if finals else self._separated_by_doubt()
        self.outcomes = self._outcomes(finals[-1] if finals else None)
        if finals and self.run.stepped_in is None and not self.unknowns:
            self.unknowns.append("The record holds no play to check.")
        if self.is_main and self.finished and any(p.revealed is None for p in self.pledges):
            self.unknowns.append("The host's seed is not revealed, so no draw could be checked.")

    @cached_property
    def line(self) -> Line:
        return line_of_play(self.record, self.branch)

    def _follow_the_line(self, to: Ref | None) -> None:
        self.run, self.faults = find_faults(self.record.setup, self.line, self.pledges)
        removed_by: dict[Hashable, int] = {}
        if self.is_main and any(moment.ruling for moment in self.line.moments):
            self.faults, removed_by = with_history(self.record, self.faults, self.pledges)
        self.findings = make_findings(self.record, self.line, self.faults, removed_by)
        if to is not None:
            self._stop_after(to)
        for moment in self.line.moments:
            if isinstance(moment.event, (Claim, Ruling)):
                self.disputes.append(moment)
            elif isinstance(moment.event, Result) and moment.live:
                self._results.append((moment.order, moment.event))

    def _stop_after(self, ref: Ref) -> None:
        """Rulings further down still correct, and deal with, what lies above."""
        self.line = self.line.cut(self.line.place_after(ref))
        above = {(moment.order, moment.ref) for moment in self.line.moments}
        self.faults = [f for f in self.faults if (f.moment.order, f.moment.ref) in above]
        self.findings = self.findings[: len(self.faults)]
        self.run = Run(self.record.setup, strict=self.run.strict).play(self.line.live())

    def _declared_above(self, ruling: Moment | None) -> Totals | None:
        """A ruling upholds the result that its author saw, not one written below it."""
        above = [line for order, line in self._results if ruling is None or order < ruling.order]
        if not above:
            return None
        return {self.record.setup.players[seat]: total for seat, total in above[-1].totals}

    def _separated_by_doubt(self) -> list[str]:
        """The players whose signed total only an estimate contradicts. It holds until an official
        lets the recomputed one stand, unless a correction made the difference."""
        if not (self.run.finished and self._results):
            return []
        standing = {m.ruling for m in self.disputes if getattr(m.event, "kind", "") == "stands"}
        upheld = rulings_on(self.line, self.faults, standing) if standing else set()
        return [
            finding.player
            for located, finding in zip(self.faults, self.findings, strict=True)
            if finding.player and finding.doubtful and located.moment.live
            if located.moment.event is self._results[-1][1]
            if not located.since and located.key not in upheld
        ]

    def _outcomes(self, final: Moment | None) -> list[Outcome]:
        ruling = final and final.event
        if final is None or not isinstance(ruling, Ruling) or ruling.kind == "close":
            totals = self.scores | {n: (self.declared or {})[n] for n in self.signed_holds}
            return [outcome_of(100, totals, self.rulings, finished=self.finished)]
        if ruling.kind == "signed":
            if (signed := self._declared_above(final)) is None:
                raise _refusal(final, "there is no result line that could hold")
            return [outcome_of(100, signed, self.rulings)]
        return [
            outcome_of(percent, self._assigned(final, name), self.rulings)
            for percent, name in ruling.shares
        ]

    def _assigned(self, ruling: Moment, name: str) -> Totals:
        branch = self if fold(name) == MAIN else Judgement(self.record, name)
        if not branch.run.finished:
            raise _refusal(ruling, f"'{name}' is not played to the end, so it has no result")
        if branch is not self:
            fork = self.record.ancestry(name)[0].fork
            shared = {(m.order, m.ref) for m in self.line.moments[: self.line.place_before(fork)]}
            for located, finding in zip(branch.faults, branch.findings, strict=True):
                if (located.moment.order, located.moment.ref) not in shared:
                    reason = f"'{name}' has a fault of its own at {finding.ref} ({finding.rule})"
                    raise _refusal(ruling, reason)
            self.unknowns += [gap for gap in branch.unknowns if gap not in self.unknowns]
            self._rests_on |= branch._rests_on
        return branch.scores

    @property
    def void(self) -> bool:
        return not self.outcomes

    @property
    def official(self) -> Totals:
        return self.outcomes[0].scores if len(self.outcomes) == 1 else {}

    @property
    def places(self) -> dict[str, int]:
        return self.outcomes[0].places if len(self.outcomes) == 1 else {}

    @property
    def winners(self) -> list[str]:
        return [name for name, place in self.places.items() if place == 1]

    @property
    def assumed(self) -> list[str]:
        tied = any(len(set(o.places.values())) < len(o.places) for o in self.outcomes)
        return self.record.setup.edition.assumed(self._rests_on | ({"ties"} if tied else set()))

    @property
    def assumptions(self) -> list[str]:
        return self.record.setup.edition.assumptions(self.assumed)

    @property
    def verdict(self) -> str:
        if any(not finding.ruling and not finding.doubtful for finding in self.findings):
            return "illegal"
        if not self.finished:
            return "unfinished"
        if self.unknowns or any(finding.doubtful for finding in self.findings):
            return "unproven"
        return "ruled" if self.findings else "legal"


def _refusal(ruling: Moment, reason: str) -> UnreadableError:
    return UnreadableError(
        [Problem(ruling.entry.line or 1, 1, f"ruling {ruling.ruling}: {reason}")]
    )
