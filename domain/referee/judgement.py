"""All that the rules and rulings say about one line of play: findings, results and verdict."""

from __future__ import annotations

from enum import StrEnum
from functools import cached_property

from tablelog.domain.events.lines import Claim, Result
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Assign, Close, Correct, Ruling, Signed
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.record.seeds import is_running, seed_commitments
from tablelog.domain.referee.claims import FiledClaim, filed_claims, still_open
from tablelog.domain.referee.clean_run import clean_run
from tablelog.domain.referee.declared_places import place_line, places_named
from tablelog.domain.referee.examination import (
    Examination,
    examination_up_to,
    examine,
    signed_totals,
)
from tablelog.domain.referee.faults.findings import Finding, make_findings
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.faults.unstated_sums import unstated_sums
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.ruling_effect_on_findings import RulingsInForce
from tablelog.domain.referee.ruling_effect_on_result import final_ruling, outcomes_of
from tablelog.domain.referee.ruling_effect_on_totals import Account
from tablelog.domain.referee.run import UNWRITTEN, Run
from tablelog.domain.rules.unchecked import Unknown
from tablelog.domain.text.normalising import fold


class Verdict(StrEnum):
    """The gravest first."""

    ALTERED = "altered"
    UNREADABLE = "unreadable"
    ILLEGAL = "illegal"
    UNFINISHED = "unfinished"
    UNPROVEN = "unproven"
    RULED = "ruled"
    LEGAL = "legal"


EXIT_STATUSES = {
    Verdict.ALTERED: 3,
    Verdict.UNREADABLE: 2,
    Verdict.ILLEGAL: 1,
    Verdict.UNFINISHED: 4,
    Verdict.UNPROVEN: 5,
    Verdict.RULED: 0,
    Verdict.LEGAL: 0,
}


class Judgement:
    """The result and the verdict, drawn from an `Examination`, which only finds the faults.

    It never changes. Raises `UnreadableError` for a ruling that cannot be carried out.
    """

    def __init__(
        self,
        record: Record,
        branch: str = MAIN,
        to: Ref | None = None,
        *,
        examination: Examination | None = None,
    ) -> None:
        """`examination` is that of the same line of play, if it has been made already."""
        self.record, self.branch = record, branch
        self.is_main = fold(branch) == MAIN
        self.seed_commitments = seed_commitments(record.entries)
        self.examination = examination or self._examine(to)
        self.disputes = _disputes(self.examination.line_of_play)  # the claims and rulings
        # The rulings in force. None holds for a branch.
        self.in_force = [m for m in self.disputes if m.ruling and m.live] if self.is_main else []
        self.final_ruling = final_ruling(self.in_force)
        self.assigned = self._assigned_branches()
        assigned = {name: branch.examination for name, branch in self.assigned.items()}
        self._placed = outcomes_of(record, self.examination, self.in_force, assigned)
        self.outcomes = [each.ranking for each in self._placed]

    def up_to(self, ref: Ref) -> Judgement:
        """As with `to`, but without examining the line again."""
        part = examination_up_to(self.examination, self.line_of_play, ref)
        return Judgement(self.record, self.branch, examination=part)

    def _examine(self, to: Ref | None) -> Examination:
        if (
            self.is_main
            and to is None
            and not self.seed_commitments
            and (run := clean_run(self.record))
        ):
            return Examination(run, None, [], [], [Account() for _ in self.record.setup.players])
        whole_line = line_of_play(self.record, self.branch)
        whole = examine(self.record, whole_line, self.seed_commitments, is_main=self.is_main)
        if to is None:
            return whole
        return examination_up_to(whole, whole.line_of_play or whole_line, to)

    def _assigned_branches(self) -> dict[str, Judgement]:
        if self.final_ruling is None or not isinstance(self.final_ruling.event, Assign):
            return {}
        names = [share.branch for share in self.final_ruling.event.shares]
        return {name: Judgement(self.record, name) for name in names if fold(name) != MAIN}

    # The play, and what was found in it.

    @cached_property
    def line_of_play(self) -> LineOfPlay:
        return self.examination.line_of_play or line_of_play(self.record, self.branch)

    @property
    def run(self) -> Run:
        return self.examination.run

    @cached_property
    def faults(self) -> list[Located]:
        return [*self.examination.faults, *self._faults_of_places]

    @cached_property
    def findings(self) -> list[Finding]:
        if not self._faults_of_places:
            return self.examination.findings
        ruling_on = RulingsInForce(self.line_of_play).on
        own = make_findings(self.record, ruling_on, self._faults_of_places, {}, {})
        return [*self.examination.findings, *own]

    @cached_property
    def _faults_of_places(self) -> list[Located]:
        """The examination cannot find one, since it turns on the official totals."""
        faults = [each.fault for each in self._placed if each.fault]
        if not faults or len(faults) < len(self._placed):
            return []
        line, steps = place_line(self.line_of_play), self.line_of_play.steps()
        assert line
        return [Located(faults[0], line, steps[-1].ref if steps else None, 0, None)]

    @property
    def starter(self) -> int | None:
        return self.examination.starter

    @property
    def finished(self) -> bool:
        return self.run.finished or self.final_ruling is not None

    @cached_property
    def unknowns(self) -> list[Unknown]:
        if not self.finished and is_running(self.record.entries):
            return []  # The host has every card; one that is unknown here is only kept secret.
        unknowns = self.run.unknowns()
        # A host makes the sums itself.
        if self.is_main and not self.seed_commitments and still_open(self.claims):
            unknowns += unstated_sums(self.record.setup, self.line_of_play)
        for branch in self.assigned.values():
            unknowns += [unknown for unknown in branch.unknowns if unknown not in unknowns]
        if self.final_ruling and self.run.rounds.stepped_in is None and not unknowns:
            unknowns.append(Unknown(UNWRITTEN, Message("The record holds no play to check.")))
        if (
            self.is_main
            and self.finished
            and any(p.revealed is None for p in self.seed_commitments)
        ):
            why = Message("The host's seed is not revealed, so no draw could be checked.")
            unknowns.append(Unknown(Message("the draws"), why))
        return unknowns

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

    # Claims and rulings.

    @property
    def claims(self) -> list[FiledClaim]:
        return filed_claims(self.disputes)

    @property
    def rulings(self) -> list[Ruling]:
        return [moment.event for moment in self.in_force if isinstance(moment.event, Ruling)]

    @cached_property
    def rulings_of_the_game(self) -> list[Moment]:
        """Those in force, also where this is a branch."""
        if self.is_main or not self.record.rulings:
            return self.in_force
        return [moment for moment in line_of_play(self.record).live() if moment.ruling]

    @property
    def upholds_the_signed_result(self) -> bool:
        return self.final_ruling is not None and isinstance(self.final_ruling.event, Signed)

    # The results: signed, recomputed and official.

    @cached_property
    def declared(self) -> Totals | None:
        return signed_totals(self.record, self.examination)

    @cached_property
    def declared_places(self) -> dict[str, int] | None:
        """Those of the last place line, as they are written."""
        return places_named(self.record.setup.players, place_line(self.examination.line_of_play))

    @property
    def has_a_tie_broken(self) -> bool:
        return any(each.breaks_a_tie for each in self._placed)

    @property
    def is_placed_without_totals(self) -> bool:
        return bool(self.declared_places and self.places) and None in self.official.values()

    @cached_property
    def scores(self) -> Totals:
        return self.run.scores_by_name()

    @property
    def trusted(self) -> list[str]:
        """The players whose total in `scores` is only what a score line says."""
        run = self.run
        if not run.gaps:
            return []
        items = run.rules.scoring.score_sheet(run.table, run.finished)
        last_kind = {item.player: item.kind for item in items}
        known = [name for name, total in self.scores.items() if total is not None]
        return [name for name in known if last_kind.get(name) == "trusted"]

    @property
    def signed_holds(self) -> list[str]:
        """The players whose official total is the sheet's, since nothing proves it wrong."""
        if self.final_ruling and not isinstance(self.final_ruling.event, Close):
            return []
        accounts = zip(self.record.setup.players, self.examination.accounts, strict=True)
        return [name for name, account in accounts if account.follows_the_sheet]

    @property
    def void(self) -> bool:
        return not self.outcomes

    @property
    def official(self) -> Totals:
        return self.outcomes[0].scores if len(self.outcomes) == 1 else {}

    @property
    def recounted_result(self) -> Moment | None:
        """The one result line, where a part of the play shows other totals than were signed.

        A correction then mends what was signed, and the recount applies to it again.
        """
        if not self.run.gaps or self.final_ruling or self.record.is_result_alone:
            return None
        if self.before_penalties in (None, self.declared):
            return None
        if any(isinstance(ruling, Correct) and ruling.totals for ruling in self.rulings):
            return None  # That total is an official's, who may now mean another.
        lines = [moment for moment in self.line_of_play.live() if isinstance(moment.event, Result)]
        return lines[0] if len(lines) == 1 and not lines[0].written_by else None

    @property
    def before_penalties(self) -> Totals | None:
        """The final totals that count. None unless the game has ended in one way."""
        return self._placed[0].totals if self.finished and len(self._placed) == 1 else None

    @property
    def places(self) -> dict[str, int]:
        return self.outcomes[0].places if len(self.outcomes) == 1 else {}

    @property
    def winners(self) -> list[str]:
        return [name for name, place in self.places.items() if place == 1]

    @cached_property
    def assumed(self) -> list[str]:
        """The keys of the estimated values that the result rests on."""
        setup, keys = self.record.setup, set[str]()
        for judged in (self, *self.assigned.values()):
            keys.update(setup.rules.scoring.rests_on(judged.run.table, None))
        if any(len(set(each.places.values())) < len(each.places) for each in self.outcomes):
            keys.add("ties")
        return setup.edition.assumed(keys)

    @property
    def assumptions(self) -> list[Message]:
        return self.record.setup.assumptions(self.assumed)


def _disputes(line_of_play: LineOfPlay | None) -> list[Moment]:
    if line_of_play is None:
        return []
    return [m for m in line_of_play.moments if m.ruling or isinstance(m.event, Claim)]
