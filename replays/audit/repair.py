"""Proposes corrections where one slip of the pen would explain a fault. It applies none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Hole, Round, Sighting, StepEvent, UnknownStep
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import Correct, Insert, Replace, Ruling, Strike
from tablelog.domain.messages import Message, joined
from tablelog.domain.notation.line_writer import write_decision
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.ruling_effect_in_words import consequence, leaves_the_result
from tablelog.domain.referee.run import Run
from tablelog.replays.audit.slip_sentences import slip_in_words
from tablelog.replays.audit.slips import KINDS, Slip, Slips

MOST_PROPOSALS = 5
_MOST_FAULTS = 10  # a record with more than this has no single slip to find
_MOST_GUESSES = 8
_ROUNDS_BACK = 1
# Unknown steps all look alike, so a slip is sought only at the nearest: two turns of the largest
# table. Each try replays the game down to the fault, so trying them all would be quadratic.
_UNKNOWN_STEPS_BACK = 10


class _Fit(NamedTuple):
    rank: tuple[int, ...]  # the findings left come first; empty for a slip that is not yet tried
    slip: Slip


class Proposal(NamedTuple):
    slip: Slip
    rulings: list[str]  # as `tablelog rule` takes them
    words: Message
    findings_left: int
    clears: list[int]  # faults of their own, by index among the findings

    def as_json(self) -> Json:
        return {
            "slip": self.slip.kind,
            "rulings": self.rulings,
            "message": self.words,
            "findings_left": self.findings_left,
            "clears": self.clears,
        }


def repairs(judgement: Judgement) -> dict[int, list[Proposal]]:
    """By index among the findings. A fault that an earlier one's best proposal clears has no
    entry, and no proposal is made twice."""
    search, found = RepairSearch(judgement), dict[int, list[Proposal]]()
    for index in search.open_faults():
        if len(found) == _MOST_FAULTS:
            break
        if not any(own and index in own[0].clears for own in found.values()):
            made = [proposal.slip for own in found.values() for proposal in own]
            proposals = search.proposals(index)
            fresh = [proposal for proposal in proposals if proposal.slip not in made]
            if fresh or not proposals:
                found[index] = fresh
    return found


class RepairSearch:
    def __init__(self, judgement: Judgement) -> None:
        self.judgement = judgement
        self.moments = [moment for moment in judgement.line_of_play.live() if moment.ref]
        self._slips = Slips(self.moments)
        self._index = {moment.key: index for index, moment in enumerate(self.moments)}
        # For each fault: the index of its line, its rule and its seat.
        self._keys = [
            (self._index.get(f.moment.key), f.fault.rule, f.fault.seat) for f in judgement.faults
        ]

    def open_faults(self) -> Iterator[int]:
        """No ruling mends seats that are listed wrongly, or numbers a round's steps anew."""
        for index, finding in enumerate(self.judgement.findings):
            lacks_a_round = isinstance(self.judgement.faults[index].missing, Round)
            is_open = finding.cause is None and not (finding.ruling or lacks_a_round)
            if is_open and self._keys[index][0] is not None and self.judgement.starter is None:
                yield index

    def proposals(self, finding: int) -> list[Proposal]:
        """A wrong total is more often wrongly added up than wrongly copied."""
        return [*self._correction(finding), *self._slips_of_the_pen(finding)][:MOST_PROPOSALS]

    def _correction(self, finding: int) -> list[Proposal]:
        judgement, index = self.judgement, self._keys[finding][0] or 0
        found, moment = judgement.findings[finding], self.moments[index]
        if found.rule != "record/score" or found.excuse or not judgement.is_main:
            return []
        ruling = Correct(_exact_ref(judgement.line_of_play, moment))
        after = Judgement(judgement.record.extended([Entry(ruling)]))
        effect, obstacle, with_totals = consequence(after, after.disputes[-1])
        decision = with_totals or write_decision(judgement.record.setup, ruling)
        left, clears = self._left_and_cleared(after)
        if obstacle and not with_totals:
            return []
        if with_totals:
            left -= len([account for account in after.examination.accounts if account.unvalued])
            effect = Message("Recount it, and give the right total for N.")
        words = joined([Message("The total was added up wrongly."), effect])
        return [Proposal(Slip("total", index, 1, ()), [decision], words, left, clears or [finding])]

    def _left_and_cleared(self, after: Judgement) -> tuple[int, list[int]]:
        pairs = zip(after.faults, after.findings, strict=True)
        standing = {located.key for located, found in pairs if not found.ruling}
        faults = self.judgement.faults
        return len(standing), [n for n in self.open_faults() if faults[n].key not in standing]

    def _slips_of_the_pen(self, finding: int) -> list[Proposal]:
        """What was done comes before what was seen: a look at the table is the better witness."""
        fitting = self._fitting(finding)
        of_sightings = [fit for fit in fitting if self._rewrites_a_sighting(fit.slip)]
        of_steps = _without_guesses([f for f in fitting if not self._rewrites_a_sighting(f.slip)])
        alike = self._same_errors(of_steps)
        of_steps = [fit for fit in of_steps if fit.slip.kind != "sum" or fit in alike]
        room = MOST_PROPOSALS - 1 if of_sightings else MOST_PROPOSALS
        found = (self._proposal(fit, finding, alike.get(fit, ())) for fit in of_steps)
        best = list(islice(filter(None, found), room))
        if len([proposal for proposal in best if proposal.slip.kind == "missing"]) != 1:
            holes = (self._proposal(fit, finding) for fit in self._holes(finding))
            if hole := next(filter(None, holes), None):
                best = [*best[: room - 1], hole]
        last = filter(None, (self._proposal(fit, finding) for fit in of_sightings))
        return [*best, *islice(last, 1 if best else MOST_PROPOSALS)][:MOST_PROPOSALS]

    def _same_errors(self, fits: list[_Fit]) -> dict[_Fit, list[str]]:
        """The likeliest wrong sum for each kind of step, and the others that it could have been."""
        by_kind: dict[type, list[_Fit]] = {}
        for fit in fits:
            if fit.slip.kind == "sum":
                by_kind.setdefault(type(fit.slip.events[0]), []).append(fit)
        return {
            first: [str(self.moments[other.slip.at].ref) for other in others]
            for first, *others in by_kind.values()
        }

    def _rewrites_a_sighting(self, slip: Slip) -> bool:
        return slip.kind != "doubled" and any(isinstance(e, Sighting) for e in slip.events)

    def _fitting(self, finding: int) -> list[_Fit]:
        findings, at = self.judgement.findings, self._keys[finding][0] or 0
        group = {key for n, key in enumerate(self._keys) if finding in (n, findings[n].cause)}
        tolerated = set(self._keys) - group
        setup = self.judgement.record.setup
        suspects = self._suspects(at)
        run = Run(setup, strict=self.judgement.run.strict)
        fitting: list[_Fit] = []
        for index, moment in enumerate(self.moments[: at + 1]):
            slips = []
            if index in suspects:
                slips = list(self._slips.at(index, run))
                if isinstance(self.moments[at].event, Sighting):
                    slips += self._slips.sums(index, setup)
            for slip in slips:
                if (left := self._faults_left(run, index, slip, tolerated)) is not None:
                    rank = left, KINDS.index(slip.kind) // 2, slip.at != at, slip.distance
                    fitting.append(_Fit((*rank, at - slip.at, len(fitting)), slip))
            run.follow(moment)
        return sorted(fitting)

    def _suspects(self, at: int) -> set[int]:
        """The indexes of the lines whose slip could show as a fault at this one."""
        suspects, rounds, unknown_steps = set(), 0, 0
        for index in range(at, -1, -1):
            event = self.moments[index].event
            if isinstance(event, UnknownStep):
                unknown_steps += 1
                if unknown_steps > _UNKNOWN_STEPS_BACK:
                    continue
            suspects.add(index)
            if isinstance(event, Round):
                rounds += 1
                if rounds > _ROUNDS_BACK:
                    break
        return suspects

    def _holes(self, finding: int) -> Iterator[_Fit]:
        """The hole that would clear a finding, at each place since the step above it."""
        fault, refs = self.judgement.faults[finding], [moment.ref for moment in self.moments]
        if isinstance(hole := fault.missing, Hole):
            earlier = fault.passed_over_at
            start = refs.index(earlier) if earlier else self._keys[finding][0] or 0
            for index in range(start, 0, -1):
                yield _Fit((), Slip("missing", index, 0, (hole,)))
                if isinstance(self.moments[index - 1].event, StepEvent | Round):
                    return

    def _faults_left(
        self, run: Run, start: int, slip: Slip, tolerated: Collection[Hashable]
    ) -> int | None:
        """None if the fault or one of its knock-ons stays, or a new one comes."""
        run = run.copy().play(self.moments[start : slip.at])
        written = self.moments[slip.at]
        stated = written.closing_sightings if slip.length == 1 else None
        own = [f for event in slip.events for f in run.take(event, stated, None, written.hindsight)]
        # A wrong sum is a fault of the play that the record had hidden, so it brings one finding.
        if len(own) != (1 if slip.kind == "sum" else 0):
            return None
        left = 0
        for index in range(slip.at + slip.length, len(self.moments)):
            for fault in run.follow(self.moments[index]):
                if (index, fault.rule, fault.seat) not in tolerated:
                    return None
                left += 1
        return left

    def _proposal(self, fit: _Fit, finding: int, other_sums: Sequence[str] = ()) -> Proposal | None:
        slip, judgement, record = fit.slip, self.judgement, self.judgement.record
        left, clears = fit.rank[0] if fit.rank else 0, [finding]
        try:
            rulings = self._rulings(slip)
            after = Judgement(record.extended(map(Entry, rulings))) if judgement.is_main else None
        except (TablelogError, IndexError):
            return None  # No ruling can say it.
        if after:
            left, clears = self._left_and_cleared(after)
            if finding not in clears:
                return None
            if fit.rank and self._only_moves_the_blame(slip, after, finding):
                return None
            # A wrong sum is a fault of its own. Any other slip must leave fewer.
            if slip.kind != "sum" and left >= sum(not f.ruling for f in judgement.findings):
                return None
        sentences = [slip_in_words(record.setup, self.moments, slip)]
        if slip.kind == "sum" and other_sums:
            sentences.append(
                Message("The same error at {refs:or} fits too.", refs=other_sums[::-1])
            )
        if after:
            sentences.append(leaves_the_result(judgement, after, rulings[0]))
        decisions = [write_decision(record.setup, ruling) for ruling in rulings]
        return Proposal(slip, decisions, joined(sentences), left, clears)

    def _only_moves_the_blame(self, slip: Slip, after: Judgement, finding: int) -> bool:
        """Whether the fault goes only because nothing is known of the other player or card."""
        now, before = after.run.table.unchecked, self.judgement.run.table.unchecked
        if slip.kind == "name" and isinstance(slip.events[0], UnknownStep):
            return not self.judgement.faults[finding].out_of_turn
        if slip.kind == "name":
            return bool(now - before)
        return any(not each.need.aside for each in now - before)

    def _rulings(self, slip: Slip) -> list[Ruling]:
        def ref(index: int) -> Ref:
            return _exact_ref(self.judgement.line_of_play, self.moments[slip.at + index])

        if slip.kind == "doubled":
            return [Strike(ref(0))]
        if slip.kind == "missing":
            return [Insert(ref(0), slip.events[0])]
        if slip.length == 1 or all(isinstance(event, StepEvent) for event in slip.events):
            return [Replace(ref(n), event) for n, event in enumerate(slip.events)]
        second, first = slip.events
        if isinstance(second, Round):
            return [Strike(ref(0)), Insert(ref(2), first)]
        return [Strike(ref(1)), Insert(ref(0), second)]


def _without_guesses(fits: list[_Fit]) -> list[_Fit]:
    """Where many missing steps fit in one place, the record does not say which it was."""
    counts = Counter(fit.slip.at for fit in fits if fit.slip.kind == "missing")
    return [f for f in fits if f.slip.kind != "missing" or counts[f.slip.at] <= _MOST_GUESSES]


def _exact_ref(line_of_play: LineOfPlay, moment: Moment) -> Ref:
    assert moment.ref
    alike = [other for other in line_of_play.moments if other.ref == moment.ref]
    if moment.ref.kind == STEP or len(alike) == 1:
        return moment.ref
    return moment.ref._replace(number=1 + [other is moment for other in alike].index(True))
