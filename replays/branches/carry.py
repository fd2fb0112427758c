"""Plays a game's later steps on after a what-if, until one no longer fits."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event, Round, Skip, StepEvent
from tablelog.domain.messages import Message, joined
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.faults.located import explain
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.replays.position import Position


class Onward(StrEnum):
    """What follows the given lines."""

    NOTHING = "nothing"
    LUCK = "luck"  # the chance lines that are due
    CARRY = "carry"  # the later steps, until one no longer fits
    ADAPT = "adapt"  # each player's later steps, without those that are no longer possible
    BOTS = "bots"
    REPLIES = "replies"  # bots move for the others, until the viewer can move again


class Carrying(NamedTuple):
    onward: Onward = Onward.NOTHING
    policy: str | None = None  # of the bots that fill in or play on
    seed: int = 0

    @classmethod
    def of(cls, carry: bool, adapt: bool, fill: str | None, seed: int = 0) -> Carrying:
        """From the options of `tablelog branch`."""
        if adapt or fill:
            return cls(Onward.ADAPT, fill, seed)
        return cls(Onward.CARRY if carry else Onward.NOTHING, fill, seed)


NO_CARRYING = Carrying()


class Original(NamedTuple):
    """A later step, skip or round line, with what it meant in the game."""

    moment: Moment
    cards: Sequence[str]
    broke: frozenset[str]  # the ids of rules


class Stop(NamedTuple):
    """The first original that could not be carried."""

    step: str
    text: str
    rule: str | None
    reason: Message


class Carried(NamedTuple):
    """How many of the later steps were carried, and where and why that stopped, if it did."""

    steps: int
    of: int
    stopped: Stop | None
    dropped: tuple[str, ...] = ()  # the original steps that were no longer possible
    by_bots: int = 0

    def as_json(self) -> Json:
        stopped = self.stopped._asdict() if self.stopped else None
        return {**self._asdict(), "stopped": stopped, "dropped": list(self.dropped)}


def originals(position: Position) -> list[Original]:
    run, found = position.run.copy(), []
    for moment in position.ahead:
        event = moment.event
        cards = _cards_meant(run, event)
        broke = frozenset(fault.rule for fault in run.follow(moment))
        if isinstance(event, StepEvent | Skip | Round):
            found.append(Original(moment, cards, broke))
    return found


def _cards_meant(run: Run, event: Event) -> Sequence[str]:
    return run.rules.moves.cards_meant(run.table, event) if isinstance(event, StepEvent) else ()


def carry(
    start: Position, later: Sequence[Original], *, keep_faults: bool = False
) -> tuple[Run, list[Event], Carried]:
    """Go on from `start`, whose played steps each take the place of that player's next one.

    With `keep_faults`, a step may break the rules that it broke in the game too.
    """
    waiting, optional = _not_replaced(start.played, later)
    run = start.run.copy()
    events: list[Event] = []
    stop, dropped = None, 0
    own_hole = any(is_hole(run.setup, event) for event in start.played)
    for original in waiting:
        moment, before = original.moment, run.copy()
        event = moment.event
        if own_hole or is_hole(run.setup, event):
            stop = Stop(str(moment.ref), write_event(run.setup, event), None, _at_a_hole(own_hole))
            break
        if isinstance(event, StepEvent):
            event = run.rules.moves.portable(event)
        if isinstance(event, Round) and event.number <= run.table.round:
            continue
        misfit = misfit_of(run, event, original, keep_faults)
        if misfit is None:
            events += [event, *(moment.closing_sightings or ())]
        elif id(original) in optional:
            run, dropped = before, dropped + 1
        else:
            run = before
            stop = Stop(str(moment.ref), write_event(run.setup, moment.event), *misfit)
            break
    total = sum(isinstance(original.moment.event, StepEvent) for original in waiting) - dropped
    carried = sum(isinstance(event, StepEvent) for event in events)
    return run, events, Carried(carried, total, stop)


def _at_a_hole(in_the_branch: bool) -> Message:
    if in_the_branch:
        return Message(
            "The branch leaves something unknown above it, so nobody can say whether it fits."
        )
    return Message(
        "The record does not say what happened here, so nobody can say whether it still could."
    )


def next_original(position: Position, later: Sequence[Original]) -> StepEvent | None:
    """The first that the position's played steps have not taken the place of, if it still fits."""
    _, events, _ = carry(position, later)
    return next((event for event in events if isinstance(event, StepEvent)), None)


def _not_replaced(
    played: Sequence[Event], later: Sequence[Original]
) -> tuple[list[Original], set[int]]:
    """The originals still to come, and the `id` of each that is dropped if it does not fit:
    the one at the fork, and the choices that a replaced step brought up."""
    waiting = list(later)
    optional = {id(original) for original in later[:1]}
    for step in played:
        if not isinstance(step, StepEvent):
            continue
        index = _replaced_by(step, waiting, optional)
        if index is not None:
            del waiting[index]
            optional.update(map(id, takewhile(_is_follow_up, waiting[index:])))
    return waiting, optional


def _replaced_by(step: StepEvent, waiting: Sequence[Original], optional: set[int]) -> int | None:
    """The index of the original whose place this step takes."""
    for index, original in enumerate(waiting):
        other = original.moment.event
        if isinstance(other, Skip) or (step.FOLLOW_UP and id(original) not in optional):
            return None
        if isinstance(other, StepEvent) and _same_role(step, other):
            return index
    return None


def _is_follow_up(original: Original) -> bool:
    event = original.moment.event
    return isinstance(event, StepEvent) and event.FOLLOW_UP


def _same_role(step: StepEvent, other: StepEvent) -> bool:
    if step.CHANCE or other.CHANCE or step.FOLLOW_UP or other.FOLLOW_UP:
        return type(step) is type(other) and step.seat == other.seat
    return step.seat == other.seat


def misfit_of(
    run: Run, event: Event, original: Original, keep_faults: bool = False
) -> tuple[str | None, Message] | None:
    """Plays the event on `run`. If it does not fit, gives the rule that it breaks, and why."""
    closing_sightings, meant = original.moment.closing_sightings, original.cards
    cards = _cards_meant(run, event)
    excused = original.broke if keep_faults else ()
    faults = [fault for fault in run.take(event, closing_sightings) if fault.rule not in excused]
    if faults:
        rule = faults[0].rule
        reason = explain(run.setup, faults[0], event.seat if isinstance(event, StepEvent) else None)
        again = Message("It broke this rule in the game too.") if rule in original.broke else None
        return rule, joined([reason, again])
    if meant and not cards and run.omissions.rounds_with_holes:
        return None, Message(
            "It meant {meant:and}, and what lies there now is not known.", meant=meant
        )
    if list(cards) != list(meant):
        return None, Message(
            "It meant {meant:and}, and would now mean {cards:and}.", meant=meant, cards=cards
        )
    if closing_sightings is not None and None in run.scores():
        return None, Message(
            "This round is taken on trust, so nobody can say how it would have gone."
        )
    return None
