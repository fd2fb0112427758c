"""All that the rules and rulings say about one line of play: findings, results and verdict."""

from __future__ import annotations

from collections.abc import Hashable
from copy import copy
from enum import StrEnum
from functools import cached_property

from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Claim, Result, Step
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Assign, Close, FinalRuling, Ruling, Signed, Stands
from tablelog.domain.record.line_of_play import Line, Moment
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.record.seeds import is_running, pledges
from tablelog.domain.text.typed import fold
from tablelog.projections.claims import filed_claims, still_open
from tablelog.projections.faults.excuses import excuses_for
from tablelog.projections.faults.findings import Finding, make_findings, with_history
from tablelog.projections.faults.located import Located, clean_run, find_faults
from tablelog.projections.faults.missing import other_starter, with_missing_lines
from tablelog.projections.faults.rulings_in_force import RulingsInForce
from tablelog.projections.faults.unstated import unstated_sums
from tablelog.projections.official_result import Ranking, Totals, ranking_of
from tablelog.projections.run import Run


class Verdict(StrEnum):
    """From the one that stands highest."""

    ALTERED = "altered"
    UNREADABLE = "unreadable"
    ILLEGAL = "illegal"
    UNFINISHED = "unfinished"
    UNPROVEN = "unproven"
    RULED = "ruled"
    LEGAL = "legal"


EXIT_STATUSES = dict(zip(Verdict, (3, 2, 1, 4, 5, 0, 0), strict=True))


class Judgement:
    """Raises `UnreadableError` for a ruling that cannot be carried out."""

    def __init__(self, record: Record, branch: str = MAIN, to: Ref | None = None) -> None:
        self.record, self.branch = record, branch
        self.is_main = fold(branch) == MAIN
        self.pledges = pledges(record.entries)
        self.faults: list[Located] = []
        self.findings: list[Finding] = []
        self.disputes: list[Moment] = []  # the claims and rulings in the line
        self.starter: int | None = None  # who must have started, if not the first player named
        if run := self.is_main and to is None and not self.pledges and clean_run(record):
            self.run, events = run, enumerate(entry.event for entry in record.entries)
            self._results = [(order, event) for order, event in events if type(event) is Result]
        else:
            self._follow_the_line(to)
        self._sum_up()

    def up_to(self, ref: Ref) -> Judgement:
        """As with `to`, but without judging the line again."""
        other = copy(self)
        other._stop_after(ref)
        other._note_what_is_said()
        other._sum_up()
        return other

    def _sum_up(self) -> None:
        setup = self.record.setup
        self.claims = filed_claims(self.disputes)
        self._rests_on = set(setup.rules.scoring.rests_on(self.run.table, None))
        self.scores: Totals = self.run.scores_by_name()
        # Where nothing can be recomputed, the signed total counts.
        self._counting = dict(zip(setup.players, self.run.counting_totals(), strict=True))
        self.declared = self._declared_above(None)
        ruled = [m for m in self.disputes if m.ruling and m.live and self.is_main]
        self.rulings = [moment.event for moment in ruled if isinstance(moment.event, Ruling)]
        finals = [moment for moment in ruled if isinstance(moment.event, FinalRuling)]
        self.finished = self.run.finished or bool(finals)
        self.unknowns = self._unknowns()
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
        record, setup = self.record, self.record.setup
        self.run, self.faults = find_faults(setup, self.line, self.pledges)
        if self.faults and not self.pledges:
            self.starter = other_starter(setup, self.line, self.faults)
            if self.starter is None:
                self.faults = with_missing_lines(setup, self.line, self.faults)
            else:
                first, *others = self.faults
                self.faults = [first, *(other._replace(cause=first) for other in others)]
        removed_by: dict[Hashable, int] = {}
        standing = self.faults
        if self.is_main and record.rulings:
            self.faults, removed_by = with_history(record, self.faults, self.pledges)
        excuses = excuses_for(record, self.faults, standing, removed_by, self.starter)
        self.findings = make_findings(record, self.line, self.faults, removed_by, excuses)
        if to is not None:
            self._stop_after(to)
        self._note_what_is_said()

    def _note_what_is_said(self) -> None:
        said = [m for m in self.line.moments if not isinstance(m.event, Step)]
        self.disputes = [m for m in said if isinstance(m.event, Claim | Ruling)]
        self._results = [(m.order, m.event) for m in said if isinstance(m.event, Result) and m.live]

    def _unknowns(self) -> list[str]:
        if not self.finished and is_running(self.record.entries):
            return []  # The host has every card; one that is unknown here is only kept secret.
        unknowns = self.run.unknowns()
        # A host makes the sums itself.
        if self.is_main and not self.pledges and still_open(self.claims):
            unknowns += unstated_sums(self.record.setup, self.line)
        return unknowns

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
        if not (self.findings and self.run.finished and self._results):
            return []
        upheld = RulingsInForce(self.line, Stands).on
        return [
            finding.player
            for located, finding in zip(self.faults, self.findings, strict=True)
            if finding.player and finding.doubtful and located.moment.live
            if located.moment.event is self._results[-1][1]
            if not (located.since or upheld(located) or (located.cause and upheld(located.cause)))
        ]

    def _outcomes(self, final: Moment | None) -> list[Ranking]:
        ruling = final and final.event
        if final is None or isinstance(ruling, Close):
            totals = self._counting | {n: (self.declared or {})[n] for n in self.signed_holds}
            return [ranking_of(100, totals, self.rulings, finished=self.finished)]
        if isinstance(ruling, Signed):
            if (signed := self._declared_above(final)) is None:
                raise _refusal(final, "there is no result line that could hold")
            return [ranking_of(100, signed, self.rulings)]
        return [
            ranking_of(percent, self._assigned(final, name), self.rulings)
            for percent, name in (ruling.shares if isinstance(ruling, Assign) else ())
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
        return branch._counting

    @property
    def trusted(self) -> list[str]:
        """The players whose total in `scores` is only what a score line says."""
        run = self.run
        sheet = run.rules.scoring.score_sheet(run.table, run.finished) if run.gaps else ()
        last = {item.player: item.kind for item in sheet}
        return [
            n for n, total in self.scores.items() if total is not None and last.get(n) == "trusted"
        ]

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
        return self.record.setup.assumptions(self.assumed)

    @property
    def verdict(self) -> Verdict:
        if any(not finding.ruling and not finding.doubtful for finding in self.findings):
            return Verdict.ILLEGAL
        if not self.finished:
            return Verdict.UNFINISHED
        if self.unknowns or any(finding.doubtful for finding in self.findings):
            return Verdict.UNPROVEN
        return Verdict.RULED if self.findings else Verdict.LEGAL


def _refusal(ruling: Moment, reason: str) -> UnreadableError:
    return UnreadableError(
        [Problem(ruling.entry.line or 1, 1, f"ruling {ruling.ruling}: {reason}")]
    )
