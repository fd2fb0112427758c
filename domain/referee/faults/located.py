"""Finds the faults along one line of play, and tells each knock-on from its cause."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import (
    Hole,
    PlayerStep,
    Round,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.seeds import SeedCommitment, SeededLuck
from tablelog.domain.referee.run import Run
from tablelog.domain.rules import common
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING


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
        event = self.moment.event
        return event.seat if isinstance(event, StepEvent) else self.fault.seat

    @property
    def out_of_turn(self) -> bool:
        return self.fault.rule.endswith("/turn")

    @property
    def has_two_readings(self) -> bool:
        """Whether the move broke a rule, unless the step before it was only not written down."""
        event = self.moment.event
        is_a_move = isinstance(event, PlayerStep) and not event.CHANCE
        return is_a_move and isinstance(self.missing, UnknownStep) and not self.passed_over_at

    @property
    def key(self) -> Hashable:
        """The same for the same fault, in every reading of a record."""
        moment = self.moment
        return moment.order, moment.ref, moment.written_by, self.fault.rule, self.seat, self.nth


def explain(setup: Setup, fault: Fault, seat: int | None) -> Message:
    player = setup.name(seat)
    if fault.case in common.FAULTS:
        return Message(common.FAULTS[fault.case], **{"player": player, **fault.facts})
    return setup.rules.messages.explain(setup, fault, player)


def explain_located(setup: Setup, located: Located) -> Message:
    """A fault that a missing line would explain accuses nobody."""
    fault, missing = explain(setup, located.fault, located.seat), located.missing
    if missing is None:
        return fault
    if isinstance(missing, Round):
        return Message(
            "The line that begins round {number} seems to be missing. As it stands: {fault}",
            number=missing.number,
            fault=fault,
        )
    if not isinstance(missing, UnknownStep):
        return Message(
            "Steps seem to be left out above this line; write `...` where they belong. "
            "As it stands: {fault}",
            fault=fault,
        )
    player = setup.players[missing.seat]
    if located.passed_over_at:
        return Message(
            "{player} has no step before {ref}: a line is missing, their turn was skipped, or "
            "they had passed. If they had: {fault}",
            player=player,
            ref=str(located.passed_over_at),
            fault=fault,
        )
    if located.out_of_turn:
        return Message(
            "{player} has no step here: a line is missing, or their turn was skipped.",
            player=player,
            fault=fault,  # for a page that gives both readings
        )
    return Message(
        "{player} has no step here, and one missing line would explain this: {fault}",
        player=player,
        fault=fault,
    )


def find_faults(
    setup: Setup, line_of_play: LineOfPlay, seed_commitments: Sequence[SeedCommitment] = ()
) -> tuple[Run, list[Located]]:
    run, moments = Run(setup, strict=bool(seed_commitments)), line_of_play.moments
    found: list[Located] = []
    causes: dict[Hashable, Located] = {}  # by the trace that each has left
    last_step = None
    # A branch's own draws are not the host's.
    own_from = moments[line_of_play.fork].order if 0 < line_of_play.fork < len(moments) else None
    for moment in moments:
        seed_faults: Sequence[Fault] = ()
        if seed_commitments and (own_from is None or moment.order < own_from):
            seed_faults = _seed_faults(run, moment, seed_commitments)
        faults: Sequence[Fault] = ()
        if not (moment.struck_by or moment.withdrawn_by):
            faults = run.follow(moment)
            if isinstance(moment.event, StepEvent):
                last_step = moment.ref
        if not faults and not seed_faults:
            continue
        kinds: list[Hashable] = []
        for fault in (*faults, *seed_faults):
            cause = next((causes[trace] for trace in fault.follows if trace in causes), None)
            kind = fault.rule, fault.seat
            found.append(Located(fault, moment, last_step, kinds.count(kind), cause))
            kinds.append(kind)
            causes.update(dict.fromkeys(fault.leaves, cause or found[-1]))
    return run, found


def _seed_faults(
    run: Run, moment: Moment, seed_commitments: Sequence[SeedCommitment]
) -> list[Fault]:
    event, earlier = moment.event, [p for p in seed_commitments if p.order <= moment.order]
    commitment = earlier[-1] if earlier else None
    if commitment is None or commitment.revealed is None:
        return []
    if commitment.revealed_at == moment.order and not commitment.seed:
        return [Fault("record/seed", "commitment", {})]
    drawn_here = moment.live and isinstance(event, StepEvent) and event.CHANCE
    if drawn_here and moment.ref and (seed := commitment.seed):
        drawn = run.rules.chance.draw(run.table, SeededLuck(seed, moment.ref))
        if drawn != event:
            facts = {"drawn": write_event(run.setup, drawn) if drawn else Message("nothing")}
            trace = ("seed",)
            return [
                Fault("record/seed", "draw", facts, leaves=trace, follows=trace, seen_by=EVERYTHING)
            ]
    return []
