"""Finds the faults along one line of play, and tells each knock-on from its cause."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Claim, Hole, Result, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import Pledge, SeededLuck
from tablelog.domain.referee.run import Run
from tablelog.domain.rules import common
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.messages import Message
from tablelog.domain.text.phrases import phrase


class Located(NamedTuple):
    """A fault at its line."""

    fault: Fault
    moment: Moment
    step: Ref | None  # this step, or the one above the line
    nth: int  # among the faults of this rule and seat on the line
    cause: Located | None
    since: int = 0  # the correction that brought it about, if one did
    missing: Hole | Round | None = None  # a line that would clear it, were it put in
    passed_over_at: Ref | None = None  # the step that it belongs above, if that is an earlier one

    @property
    def seat(self) -> int | None:
        if self.fault.clerical:
            return None
        return (
            self.moment.event.seat if isinstance(self.moment.event, StepEvent) else self.fault.seat
        )

    @property
    def out_of_turn(self) -> bool:
        return self.fault.rule.endswith("/turn")

    @property
    def key(self) -> Hashable:
        """The same for the same fault, in every reading of a record."""
        moment = self.moment
        return moment.order, moment.ref, moment.written_by, self.fault.rule, self.seat, self.nth


def explain(setup: Setup, fault: Fault, seat: int | None) -> Message:
    player = setup.name(seat)
    if fault.case in common.FAULTS:
        facts = {"player": player, **fault.facts}
        return Message("{text}", text=phrase(common.FAULTS[fault.case], facts))
    return setup.rules.messages.explain(setup, fault, player)


def explain_located(setup: Setup, located: Located) -> str:
    """A fault that a missing line would explain accuses nobody."""
    said, missing = explain(setup, located.fault, located.seat), located.missing
    if isinstance(missing, UnknownStep):
        absent = f"{setup.players[missing.seat]} has no step here"
        if located.passed_over_at:
            return (
                f"{setup.players[missing.seat]} has no step before {located.passed_over_at}: a "
                f"line is missing, their turn was skipped, or they had passed. If they had: {said}"
            )
        if located.out_of_turn:
            return f"{absent}: a line is missing, or their turn was skipped."
        return f"{absent}, and one missing line would explain this: {said}"
    if isinstance(missing, Round):
        return (
            f"The line that begins round {missing.number} seems to be missing. As it stands: {said}"
        )
    if missing:
        return f"Steps seem to be left out above this line; `...` says so. As it stands: {said}"
    return said


def clean_run(record: Record) -> Run | None:
    """The run of a game that was simply played, as most are; None at the first fault, hole,
    dispute, label or round without steps. Not numbering the steps saves a third of its audit."""
    run = Run(record.setup)
    for entry in record.entries:
        event = entry.event
        if isinstance(event, StepEvent):
            if entry.label or type(event) is UnknownStep or run.take(event):
                return None
        elif (
            isinstance(event, (Claim, Ruling, Skip))
            or (isinstance(event, Result) and run.table.round and not run.finished)
            or (run.stepped_in or 0) != run.table.round
            or run.take(event)
        ):
            return None
    # What is seen below a step may settle what it left unchecked.
    return None if run.table.unchecked else run


def find_faults(
    setup: Setup, line: LineOfPlay, pledges: Sequence[Pledge] = ()
) -> tuple[Run, list[Located]]:
    run = Run(setup, strict=bool(pledges))
    found: list[Located] = []
    causes: dict[Hashable, Located] = {}
    step, searched = None, -1  # the last step down to that place
    own_from = line.moments[line.fork].order if 0 < line.fork < len(line.moments) else None
    seed_faults: Sequence[Fault] = ()
    for place, moment in enumerate(line.moments):
        if pledges:
            hosted = own_from is None or moment.order < own_from
            seed_faults = _seed_faults(run, moment, pledges) if hosted else ()
        out = moment.struck_by or moment.withdrawn_by
        faults = () if out else run.follow(moment)
        if not faults and not seed_faults:
            continue
        above = (line.moments[n] for n in range(place, searched, -1))
        step = next((m.ref for m in above if m.live and isinstance(m.event, StepEvent)), step)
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
    drawn_here = moment.live and isinstance(event, StepEvent) and event.CHANCE
    if drawn_here and moment.ref and (seed := pledge.seed):
        drawn = run.rules.chance.draw(run.table, SeededLuck(seed, moment.ref))
        if drawn != event:
            facts = {"drawn": write_event(run.setup, drawn) if drawn else "nothing"}
            trace = ("seed",)
            return [Fault("record/seed", "draw", facts, (), trace, trace, EVERYTHING)]
    return []
