"""Proposes corrections where one slip of the pen would explain a fault. It applies none."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, Step
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import Insert, Replace, Ruling, Strike
from tablelog.domain.notation.lines import write_decision, write_event
from tablelog.domain.record.line_of_play import Line, Moment
from tablelog.domain.record.record import Entry
from tablelog.projections.judgement import Judgement
from tablelog.projections.run import Run
from tablelog.replays.audit.slips import KINDS, Slip, Slips

MOST_PROPOSALS = 5
_MOST_FAULTS = 10  # a record with more than this has no single slip to find
_ROUNDS_BACK = 1


class Proposal(NamedTuple):
    slip: Slip
    rulings: list[str]  # as `tablelog rule` takes them
    words: str
    findings_left: int

    def as_json(self) -> Json:
        said = {"message": self.words, "findings_left": self.findings_left}
        return {"slip": self.slip.kind, "rulings": self.rulings, **said}


def repairs(judgement: Judgement) -> dict[int, list[Proposal]]:
    """For each open fault that is no knock-on, by its index among the findings."""
    search = RepairSearch(judgement)
    return {index: search.proposals(index) for index in islice(search.open_faults(), _MOST_FAULTS)}


class RepairSearch:
    def __init__(self, judgement: Judgement) -> None:
        self.judgement = judgement
        self.moments = [moment for moment in judgement.line.live() if moment.ref]
        self._slips = Slips(self.moments)
        self._index = {(m.order, m.ref): index for index, m in enumerate(self.moments)}
        self._keys = [
            (self._index.get((f.moment.order, f.moment.ref)), f.fault.rule, f.fault.seat)
            for f in judgement.faults
        ]

    def open_faults(self) -> Iterator[int]:
        for index, finding in enumerate(self.judgement.findings):
            if finding.cause is None and not finding.ruling and self._keys[index][0] is not None:
                yield index

    def proposals(self, finding: int) -> list[Proposal]:
        findings, at = self.judgement.findings, self._keys[finding][0] or 0
        group = {key for n, key in enumerate(self._keys) if finding in (n, findings[n].cause)}
        tolerated = set(self._keys) - group
        run = Run(self.judgement.record.setup, strict=self.judgement.run.strict)
        rounds = [n for n, m in enumerate(self.moments[: at + 1]) if isinstance(m.event, Round)]
        first = ([0, *rounds])[-_ROUNDS_BACK - 1 :][0]
        run.play(self.moments[:first])
        fitting: list[tuple[tuple[int, ...], Slip]] = []
        for index in range(first, at + 1):
            for slip in self._slips.at(index, run):
                if (left := self._faults_left(run, index, slip, tolerated)) is not None:
                    rank = left, KINDS.index(slip.kind) // 2, slip.at != at, slip.distance
                    fitting.append(((*rank, at - slip.at, len(fitting)), slip))
            run.play(self.moments[index : index + 1])
        found = (self._proposal(slip, rank[0]) for rank, slip in sorted(fitting))
        return list(islice(filter(None, found), MOST_PROPOSALS))

    def _faults_left(
        self, run: Run, start: int, slip: Slip, tolerated: Collection[Hashable]
    ) -> int | None:
        """None if the fault or one of its knock-ons stays, or a new one comes."""
        run, left = run.copy().play(self.moments[start : slip.at]), 0
        stated = self.moments[slip.at].stated if slip.length == 1 else None
        if any(run.take(event, stated) for event in slip.events):
            return None
        for index in range(slip.at + slip.length, len(self.moments)):
            moment = self.moments[index]
            for fault in run.take(moment.event, moment.stated):
                if (index, fault.rule, fault.seat) not in tolerated:
                    return None
                left += 1
        return left

    def _proposal(self, slip: Slip, left: int) -> Proposal | None:
        record = self.judgement.record
        try:
            rulings = self._rulings(slip)
            if self.judgement.is_main:
                Judgement(record.extended(map(Entry, rulings)))
        except (TablelogError, IndexError):
            return None  # No ruling can say it.
        decisions = [write_decision(record.setup, ruling) for ruling in rulings]
        return Proposal(slip, decisions, self._words(slip), left)

    def _rulings(self, slip: Slip) -> list[Ruling]:
        def ref(index: int) -> Ref:
            return _exact_ref(self.judgement.line, self.moments[slip.at + index])

        if slip.kind == "doubled":
            return [Strike(ref(0))]
        if slip.kind == "missing":
            return [Insert(ref(0), slip.events[0])]
        if slip.length == 1 or all(isinstance(event, Step) for event in slip.events):
            return [Replace(ref(n), event) for n, event in enumerate(slip.events)]
        second, first = slip.events
        if isinstance(second, Round):
            return [Strike(ref(0)), Insert(ref(2), first)]
        return [Strike(ref(1)), Insert(ref(0), second)]

    def _words(self, slip: Slip) -> str:
        def text(event: Event) -> str:
            return f"`{write_event(self.judgement.record.setup, event)}`"

        here: Sequence[Moment] = self.moments[slip.at : slip.at + 2]
        where = str(here[0].ref) + (f" (line {here[0].entry.line})" if here[0].entry.line else "")
        if slip.kind == "doubled":
            return f"{where} was written twice."
        if slip.kind == "swapped":
            return f"{where} and {here[1].ref} were written in the wrong order."
        if slip.kind == "missing":
            return f"{text(slip.events[0])} was left out before {where}."
        return f"{where} reads {text(here[0].event)} for {text(slip.events[0])}."


def _exact_ref(line: Line, moment: Moment) -> Ref:
    assert moment.ref
    alike = [other for other in line.moments if other.ref == moment.ref]
    if moment.ref.kind == STEP or len(alike) == 1:
        return moment.ref
    return moment.ref._replace(number=1 + [other is moment for other in alike].index(True))
