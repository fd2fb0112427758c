"""All that the rules and rulings say about one line of play: findings, results and verdict."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy
from enum import StrEnum
from functools import cached_property

from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import Claim, Result, StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Assign, Close, FinalRuling, Ruling, Signed
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.record.seeds import is_running, pledges
from tablelog.domain.referee.claims import filed_claims, still_open
from tablelog.domain.referee.faults.excuses import excuses_for
from tablelog.domain.referee.faults.findings import Finding, make_findings, with_history
from tablelog.domain.referee.faults.located import Located, clean_run, find_faults
from tablelog.domain.referee.faults.missing import other_starter, with_missing_lines
from tablelog.domain.referee.faults.rulings_in_force import RulingsInForce
from tablelog.domain.referee.faults.unstated import unstated_sums
from tablelog.domain.referee.official_result import Ranking, Totals, ranking_of
from tablelog.domain.referee.official_totals import Account, SheetTotal, accounts_of, sheet_totals
from tablelog.domain.referee.run import UNWRITTEN, Run
from tablelog.domain.rules.unchecked import Unknown
from tablelog.domain.text.typed import fold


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
        self._in_force = RulingsInForce(LineOfPlay(()))
        self.sheet: list[SheetTotal] = []  # empty where nothing was found or ruled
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
        self.declared = self._declared_above(None)
        ruled = [m for m in self.disputes if m.ruling and m.live and self.is_main]
        self.rulings = [moment.event for moment in ruled if isinstance(moment.event, Ruling)]
        finals = [moment for moment in ruled if isinstance(moment.event, FinalRuling)]
        self.finished = self.run.finished or bool(finals)
        self.unknowns = self._unknowns()
        self.accounts = accounts_of(self.sheet, len(setup.players))
        self.signed_holds: list[str] = []
        self.outcomes = self._outcomes(finals[-1] if finals else None)
        if finals and self.run.stepped_in is None and not self.unknowns:
            self.unknowns.append(Unknown(UNWRITTEN, "The record holds no play to check."))
        if self.is_main and self.finished and any(p.revealed is None for p in self.pledges):
            said = "The host's seed is not revealed, so no draw could be checked."
            self.unknowns.append(Unknown("the draws", said))

    @cached_property
    def line_of_play(self) -> LineOfPlay:
        return line_of_play(self.record, self.branch)

    def _follow_the_line(self, to: Ref | None) -> None:
        record, setup = self.record, self.record.setup
        self.run, self.faults = find_faults(setup, self.line_of_play, self.pledges)
        if self.faults and not self.pledges:
            self.starter = other_starter(setup, self.line_of_play, self.faults)
            if self.starter is None:
                self.faults = with_missing_lines(setup, self.line_of_play, self.faults)
            else:
                first, *others = self.faults
                self.faults = [first, *(other._replace(cause=first) for other in others)]
        removed_by: dict[Hashable, int] = {}
        standing = self.faults
        if self.is_main and record.rulings:
            self.faults, removed_by = with_history(record, self.faults, self.pledges)
        excuses = excuses_for(record, self.faults, standing, removed_by, self.starter)
        failed = [number for number, done in self.run.repayments.items() if done.obstacle]
        self._in_force = RulingsInForce(self.line_of_play, failed)
        self.findings = make_findings(record, self._in_force, self.faults, removed_by, excuses)
        self._read_the_sheet()
        accounts = accounts_of(self.sheet, len(setup.players))
        foreseen = {key for account in accounts for key in account.foreseen}
        unclear = [number for account in accounts for number in account.unclear]
        if foreseen or unclear:
            self.faults = [located for located in self.faults if located.key not in foreseen]
            with_effect = RulingsInForce(self.line_of_play, [*failed, *unclear])
            self.findings = make_findings(record, with_effect, self.faults, removed_by, excuses)
            self._read_the_sheet()
        self._keep_open([total for account in accounts for total in account.unvalued])
        if to is not None:
            self._stop_after(to)
        self._note_what_is_said()

    def _read_the_sheet(self) -> None:
        found = zip(self.faults, self.findings, strict=True)
        self.sheet = sheet_totals(self.line_of_play, self.run.sheet, found, self._in_force.naming)

    def _keep_open(self, unvalued: Sequence[SheetTotal]) -> None:
        """A wrong total is not dealt with while its player has none that counts."""
        if any(not isinstance(moment.event, Close) for moment in self._in_force.final):
            return
        keys = {total.located.key for total in unvalued if total.located}
        self.findings = [
            finding._replace(ruling=None) if located.key in keys else finding
            for located, finding in zip(self.faults, self.findings, strict=True)
        ]

    def _note_what_is_said(self) -> None:
        said = [m for m in self.line_of_play.moments if not isinstance(m.event, StepEvent)]
        self.disputes = [m for m in said if isinstance(m.event, Claim | Ruling)]
        self._results = [(m.order, m.event) for m in said if isinstance(m.event, Result) and m.live]

    def _unknowns(self) -> list[Unknown]:
        if not self.finished and is_running(self.record.entries):
            return []  # The host has every card; one that is unknown here is only kept secret.
        unknowns = self.run.unknowns()
        # A host makes the sums itself.
        if self.is_main and not self.pledges and still_open(self.claims):
            unknowns += unstated_sums(self.record.setup, self.line_of_play)
        return unknowns

    def _stop_after(self, ref: Ref) -> None:
        """Rulings further down still correct, and deal with, what lies above."""
        self.line_of_play = self.line_of_play.cut(self.line_of_play.index_after(ref))
        above = {(moment.order, moment.ref) for moment in self.line_of_play.moments}
        self.faults = [f for f in self.faults if (f.moment.order, f.moment.ref) in above]
        self.findings = self.findings[: len(self.faults)]
        self.run = Run(self.record.setup, strict=self.run.strict).play(self.line_of_play.live())
        self._read_the_sheet()

    def _declared_above(self, ruling: Moment | None) -> Totals | None:
        """A ruling upholds the result that its author saw, not one written below it."""
        above = [line for order, line in self._results if ruling is None or order < ruling.order]
        if not above:
            return None
        return {self.record.setup.players[seat]: total for seat, total in above[-1].totals}

    def _outcomes(self, final: Moment | None) -> list[Ranking]:
        ruling, names = final and final.event, self.record.setup.players
        if final is None or isinstance(ruling, Close):
            held = zip(names, self.accounts, strict=True)
            self.signed_holds = [name for name, own in held if own.held and not own.unvalued]
            return [self.ranking(self.run, finished=self.finished)]
        if isinstance(ruling, Signed):
            if (signed := self._declared_above(final)) is None:
                raise _refusal(final, "there is no result line that could hold")
            return [ranking_of(100, signed, self.rulings)]
        shares = ruling.shares if isinstance(ruling, Assign) else ()
        return [
            ranking_of(percent, self._assigned(final, name, len(shares) == 1), self._penalties())
            for percent, name in shares
        ]

    def ranking(self, run: Run, *, finished: bool) -> Ranking:
        """How the game counts if it ends as this run does."""
        return ranking_of(100, _counting(run, self.accounts), self._penalties(), finished=finished)

    def _penalties(self) -> list[Ruling]:
        """The rulings in force, but for those whose points are in the accounts already."""
        done = {each.ruling for account in self.accounts for each in account.corrections}
        done.update(number for account in self.accounts for number in account.unclear)
        ruled = (m for m in self.disputes if m.live and m.ruling not in done and self.is_main)
        return [moment.event for moment in ruled if isinstance(moment.event, Ruling)]

    def _assigned(self, ruling: Moment, name: str, alone: bool) -> Totals:
        branch = self if fold(name) == MAIN else Judgement(self.record, name)
        if not branch.run.finished:
            raise _refusal(ruling, f"'{name}' is not played to the end, so it has no result")
        seats = len(self.record.setup.players)
        if branch is self:
            # To assign only the game as it was played is to let the recomputed totals count.
            upheld = [total._replace(upheld=total.upheld or alone) for total in self.sheet]
            return _counting(self.run, accounts_of(upheld, seats))
        fork = self.record.ancestry(name)[0].fork
        shared = {
            (m.order, m.ref)
            for m in self.line_of_play.moments[: self.line_of_play.index_before(fork)]
        }
        found = list(zip(branch.faults, branch.findings, strict=True))
        for located, finding in found:
            if (located.moment.order, located.moment.ref) not in shared:
                reason = f"'{name}' has a fault of its own at {finding.ref} ({finding.rule})"
                raise _refusal(ruling, reason)
        self.unknowns += [gap for gap in branch.unknowns if gap not in self.unknowns]
        self._rests_on |= branch._rests_on
        naming = {key: own for key, own in self._in_force.naming.items() if key in shared}
        sheet = sheet_totals(branch.line_of_play, branch.run.sheet, found, naming)
        return _counting(branch.run, accounts_of(sheet, seats))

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
    def upholds_the_signed_result(self) -> bool:
        finals = [ruling for ruling in self.rulings if isinstance(ruling, FinalRuling)]
        return bool(finals) and isinstance(finals[-1], Signed)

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
        standing = [f for f in self.findings if not f.ruling and not f.doubtful]
        if standing:
            return Verdict.ILLEGAL if any(f.is_proven for f in standing) else Verdict.UNPROVEN
        if not self.finished:
            return Verdict.UNFINISHED
        if self.unknowns or any(finding.doubtful for finding in self.findings):
            return Verdict.UNPROVEN
        return Verdict.RULED if self.findings else Verdict.LEGAL


def _counting(run: Run, accounts: Sequence[Account]) -> Totals:
    """Where nothing can be recomputed, the signed total counts."""
    totals = zip(run.setup.players, run.counting_totals(), accounts, strict=True)
    return {
        name: None if total is None or account.shift is None else total + account.shift
        for name, total, account in totals
    }


def _refusal(ruling: Moment, reason: str) -> UnreadableError:
    return UnreadableError(
        [Problem(ruling.entry.line or 1, 1, f"ruling {ruling.ruling}: {reason}")]
    )
