"""Proposes corrections where one slip of the pen would explain a fault. It applies none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Hole, Round, Sighting, Skip, StepEvent, UnknownStep
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import Correct, Insert, Replace, Ruling, Strike
from tablelog.domain.notation.lines import write_decision, write_event
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.referee.consequences import consequence, leaves_the_result
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.text.phrases import listed
from tablelog.replays.audit.slips import KINDS, Slip, Slips

MOST_PROPOSALS = 5
_MOST_FAULTS = 10  # a record with more than this has no single slip to find
_MOST_GUESSES = 8
_ROUNDS_BACK = 1


class _Fit(NamedTuple):
    rank: tuple[int, ...]  # the findings left come first; empty for a slip that is not yet tried
    slip: Slip


class Proposal(NamedTuple):
    slip: Slip
    rulings: list[str]  # as `tablelog rule` takes them
    words: str
    findings_left: int
    clears: list[int]  # faults of their own, by index among the findings

    def as_json(self) -> Json:
        said = {"message": self.words, "findings_left": self.findings_left, "clears": self.clears}
        return {"slip": self.slip.kind, "rulings": self.rulings, **said}


def repairs(judgement: Judgement) -> dict[int, list[Proposal]]:
    """By index among the findings. A fault that an earlier one's best proposal clears has no
    entry, and no proposal is made twice."""
    search, found = RepairSearch(judgement), dict[int, list[Proposal]]()
    for index in search.open_faults():
        if len(found) == _MOST_FAULTS:
            break
        if not any(index in best.clears for own in found.values() for best in own[:1]):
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
        self._index = {(m.order, m.ref): index for index, m in enumerate(self.moments)}
        self._keys = [
            (self._index.get((f.moment.order, f.moment.ref)), f.fault.rule, f.fault.seat)
            for f in judgement.faults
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
        ruling, slip = (
            Correct(_exact_ref(judgement.line_of_play, moment)),
            Slip("total", index, 1, ()),
        )
        after = Judgement(judgement.record.extended([Entry(ruling)]))
        effect, obstacle, with_totals = consequence(after, after.disputes[-1])
        decision = with_totals or write_decision(judgement.record.setup, ruling)
        left, clears = self._left_and_cleared(after)
        if obstacle and not with_totals:
            return []
        if with_totals:
            left -= sum(bool(account.unvalued) for account in after.accounts)
            effect = "Recount it, and give the right total for N."
        words = f"The total was added up wrongly. {effect}"
        return [Proposal(slip, [decision], words, left, clears or [finding])]

    def _left_and_cleared(self, after: Judgement) -> tuple[int, list[int]]:
        pairs = zip(after.faults, after.findings, strict=True)
        standing = {located.key for located, found in pairs if not found.ruling}
        faults = self.judgement.faults
        return len(standing), [n for n in self.open_faults() if faults[n].key not in standing]

    def _slips_of_the_pen(self, finding: int) -> list[Proposal]:
        """What was done comes before what was seen: a look at the table is the better witness."""
        fitting = self._fitting(finding)
        seen = [fit for fit in fitting if self._rewrites_a_sighting(fit.slip)]
        done = _without_guesses([fit for fit in fitting if fit not in seen])
        alike = self._same_errors(done)
        done = [fit for fit in done if fit.slip.kind != "sum" or fit in alike]
        found = (self._proposal(fit, finding, alike.get(fit, ())) for fit in done)
        best = list(islice(filter(None, found), MOST_PROPOSALS - bool(seen)))
        if sum(proposal.slip.kind == "missing" for proposal in best) != 1:
            holes = (self._proposal(fit, finding) for fit in self._holes(finding))
            if hole := next(filter(None, holes), None):
                best = [*best[: MOST_PROPOSALS - 1 - bool(seen)], hole]
        last = filter(None, (self._proposal(fit, finding) for fit in seen))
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
        setup, at_a_sighting = (
            self.judgement.record.setup,
            isinstance(self.moments[at].event, Sighting),
        )
        run = Run(setup, strict=self.judgement.run.strict)
        rounds = [n for n, m in enumerate(self.moments[: at + 1]) if isinstance(m.event, Round)]
        first = ([0, *rounds])[-_ROUNDS_BACK - 1 :][0]
        run.play(self.moments[:first])
        fitting: list[_Fit] = []
        for index in range(first, at + 1):
            sums = self._slips.sums(index, setup) if at_a_sighting else ()
            for slip in (*self._slips.at(index, run), *sums):
                if (left := self._faults_left(run, index, slip, tolerated)) is not None:
                    rank = left, KINDS.index(slip.kind) // 2, slip.at != at, slip.distance
                    fitting.append(_Fit((*rank, at - slip.at, len(fitting)), slip))
            run.play(self.moments[index : index + 1])
        return sorted(fitting)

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
        stated = written.stated if slip.length == 1 else None
        own = [f for event in slip.events for f in run.take(event, stated, None, written.hindsight)]
        # A wrong sum is a fault of the play that the record had hidden, so it brings one finding.
        if len(own) != (slip.kind == "sum"):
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
        left, clears = sum(fit.rank[:1]), [finding]
        try:
            rulings = self._rulings(slip)
            after = Judgement(record.extended(map(Entry, rulings))) if judgement.is_main else None
        except (TablelogError, IndexError):
            return None  # No ruling can say it.
        if after:
            left, clears = self._left_and_cleared(after)
            if finding not in clears or (
                fit.rank and self._only_moves_the_blame(slip, after, finding)
            ):
                return None
            # A wrong sum is a fault of its own. Any other slip must leave fewer.
            if slip.kind != "sum" and left >= sum(not f.ruling for f in judgement.findings):
                return None
        words = self._words(slip)
        if slip.kind == "sum" and other_sums:
            words += f" The same error at {listed(other_sums[::-1], 'or')} fits too."
        if after and (unchanged := leaves_the_result(judgement, after, rulings[0])):
            words += f" {unchanged}"
        decisions = [write_decision(record.setup, ruling) for ruling in rulings]
        return Proposal(slip, decisions, words, left, clears)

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

    def _words(self, slip: Slip) -> str:
        setup = self.judgement.record.setup
        here: Sequence[Moment] = self.moments[slip.at : slip.at + 2]
        where = str(here[0].ref) + (f" (line {here[0].entry.line})" if here[0].entry.line else "")
        if slip.kind == "doubled":
            return f"{where} was written twice."
        if slip.kind == "swapped":
            return f"{where} and {here[1].ref} were written in the wrong order."
        meant = slip.events[0]
        if isinstance(meant, UnknownStep) and slip.kind == "missing":
            return f"A step of {setup.players[meant.seat]} was left out before {where}."
        if isinstance(meant, Skip):
            return f"Some steps were left out before {where}."
        if slip.kind == "missing":
            return f"`{write_event(setup, meant)}` was left out before {where}."
        written, true = (write_event(setup, event).split() for event in (here[0].event, meant))
        if slip.kind == "sum":
            return (
                f"At {where} it was `{' '.join(true[-2:])}`, which is not the sum due. "
                "That would be a fault of the play; ask the table."
            )
        was, now = _differing(written, true)
        return f"{where} has `{was}` where `{now}` was meant."


def _differing(first: list[str], second: list[str]) -> tuple[str, str]:
    """Two lines without the words at their ends that they share, but for one ahead."""
    start = max(_shared(first, second) - 1, 0)
    end = _shared(first[start + 1 :][::-1], second[start + 1 :][::-1])
    was, now = (" ".join(line[start : len(line) - end]).rstrip(",") for line in (first, second))
    return was, now


def _shared(first: list[str], second: list[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, first, second))))


def _without_guesses(fits: list[_Fit]) -> list[_Fit]:
    """Where many missing steps fit in one place, the record does not say which it was."""
    places = Counter(fit.slip.at for fit in fits if fit.slip.kind == "missing")
    return [f for f in fits if f.slip.kind != "missing" or places[f.slip.at] <= _MOST_GUESSES]


def _exact_ref(line: LineOfPlay, moment: Moment) -> Ref:
    assert moment.ref
    alike = [other for other in line.moments if other.ref == moment.ref]
    if moment.ref.kind == STEP or len(alike) == 1:
        return moment.ref
    return moment.ref._replace(number=1 + [other is moment for other in alike].index(True))
