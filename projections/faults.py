"""Finds the faults along one line of play, and tells each knock-on from its cause."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from tablelog.domain import record_rules
from tablelog.domain.events import Claim, Result, Ruling, Step
from tablelog.domain.line_of_play import Line, Moment
from tablelog.domain.notation.lines import write_event
from tablelog.domain.outcomes import EVERYTHING, Fault
from tablelog.domain.record import Record
from tablelog.domain.refs import Ref
from tablelog.domain.seeds import Pledge, SeededLuck
from tablelog.domain.setup import Setup
from tablelog.domain.text import phrase
from tablelog.projections.run import Run


class Located(NamedTuple):
    """A fault at its line."""

    fault: Fault
    moment: Moment
    step: Ref | None  # this step, or the one above the line
    nth: int  # among the faults of this rule and seat on the line
    cause: Located | None
    since: int = 0  # the correction that brought it about, if one did

    @property
    def seat(self) -> int | None:
        return self.moment.event.seat if isinstance(self.moment.event, Step) else self.fault.seat

    @property
    def key(self) -> Hashable:
        """The same for the same fault, in every reading of a record."""
        moment = self.moment
        return moment.order, moment.ref, moment.written_by, self.fault.rule, self.seat, self.nth


def explain(setup: Setup, fault: Fault, seat: int | None) -> str:
    sentence = record_rules.FAULTS.get(fault.case) or setup.game.FAULTS[fault.case]
    label = partial(setup.game.card_label, setup)
    return phrase(sentence, {"player": setup.name(seat), **fault.facts}, label)


def clean_run(record: Record) -> tuple[Run, list[tuple[int, Result]]] | None:
    """The run and the result lines of a game that was simply played, as most are. None at the
    first fault, dispute, label or round without steps: only those need the steps numbered."""
    run, results = Run(record.setup), []
    take = run.take
    for order, entry in enumerate(record.entries):
        event = entry.event
        if not isinstance(event, Step):
            if isinstance(event, (Claim, Ruling)) or (run.stepped_in or 0) != run.table.round:
                return None
            if isinstance(event, Result):
                results.append((order, event))
        if take(event) or entry.label:
            return None
    return run, results


def find_faults(
    setup: Setup, line: Line, pledges: Sequence[Pledge] = ()
) -> tuple[Run, list[Located]]:
    run = Run(setup, strict=bool(pledges))
    found: list[Located] = []
    causes: dict[Hashable, Located] = {}
    step, searched = None, -1  # the last step down to that place
    own_from = line.moments[line.fork].order if 0 < line.fork < len(line.moments) else None
    seed_faults: Sequence[Fault] = ()
    take = run.take
    for place, moment in enumerate(line.moments):
        if pledges:
            hosted = own_from is None or moment.order < own_from
            seed_faults = _seed_faults(run, moment, pledges) if hosted else ()
        out = moment.struck_by or moment.withdrawn_by
        faults = () if out else take(moment.event, moment.stated)
        if not faults and not seed_faults:
            continue
        above = (line.moments[n] for n in range(place, searched, -1))
        step = next((m.ref for m in above if m.live and isinstance(m.event, Step)), step)
        searched = place
        kinds: list[Hashable] = []
        for fault in (*faults, *seed_faults):
            cause = next((causes[trace] for trace in fault.follows if trace in causes), None)
            kind = fault.rule, fault.seat
            found.append(Located(fault, moment, step, kinds.count(kind), cause))
            kinds.append(kind)
            causes.update(dict.fromkeys(fault.leaves, cause or found[-1]))
    return run, found


def _seed_faults(run: Run, moment: Moment, pledges: Sequence[Pledge]) -> list[Fault]:
    event, earlier = moment.event, [p for p in pledges if p.order <= moment.order]
    pledge = earlier[-1] if earlier else None
    if pledge is None or pledge.revealed is None:
        return []
    if pledge.revealed_at == moment.order and not pledge.seed:
        return [Fault("record/seed", "commitment", {})]
    drawn_here = moment.live and isinstance(event, Step) and event.CHANCE
    if drawn_here and moment.ref and (seed := pledge.seed):
        drawn = run.game.draw(run.table, SeededLuck(seed, moment.ref))
        if drawn != event:
            facts = {"drawn": write_event(run.setup, drawn) if drawn else "nothing"}
            trace = ("seed",)
            return [Fault("record/seed", "draw", facts, (), trace, trace, EVERYTHING)]
    return []
