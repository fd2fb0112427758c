"""Plays a game's later steps on after a what-if, until one no longer fits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event, Round, Skip, StepEvent
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.faults.located import explain
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.domain.text.phrases import listed
from tablelog.replays.position import Position

_HOLE = "The record does not say what happened here, so nobody can say whether it still could."
_OWN_HOLE = "The branch leaves something unknown above it, so nobody can say whether it fits."


class Original(NamedTuple):
    """A later step, skip or round line, with what it meant in the game."""

    moment: Moment
    cards: Sequence[str]
    broke: frozenset[str]


class Stop(NamedTuple):
    step: str
    text: str
    rule: str | None
    reason: str


class Carried(NamedTuple):
    """How many of the later steps were carried, and where and why that stopped, if it did."""

    steps: int
    of: int
    stopped: Stop | None
    dropped: tuple[str, ...] = ()  # the original steps that were no longer possible
    by_bots: int = 0

    def as_json(self) -> Json:
        stopped = self.stopped and self.stopped._asdict()
        return {**self._asdict(), "stopped": stopped, "dropped": list(self.dropped)}


def originals(position: Position) -> list[Original]:
    run, found = position.run.copy(), []
    for moment in position.ahead:
        event = moment.event
        cards = (
            run.rules.moves.cards_meant(run.table, event) if isinstance(event, StepEvent) else ()
        )
        broke = frozenset(fault.rule for fault in run.follow(moment))
        if isinstance(event, StepEvent | Skip | Round):
            found.append(Original(moment, cards, broke))
    return found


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
            reason = _OWN_HOLE if own_hole else _HOLE
            stop = Stop(str(moment.ref), write_event(run.setup, event), None, reason)
            break
        if isinstance(event, StepEvent):
            event = run.rules.moves.portable(event)
        if isinstance(event, Round) and event.number <= run.table.round:
            continue
        misfit = misfit_of(run, event, original, keep_faults)
        if misfit is None:
            events += [event, *(moment.stated or ())]
        elif id(original) in optional:
            run, dropped = before, dropped + 1
        else:
            run = before
            stop = Stop(str(moment.ref), write_event(run.setup, moment.event), *misfit)
            break
    total = sum(isinstance(original.moment.event, StepEvent) for original in waiting) - dropped
    return run, events, Carried(sum(isinstance(event, StepEvent) for event in events), total, stop)


def next_original(position: Position, later: Sequence[Original]) -> StepEvent | None:
    """The first that the position's played steps have not taken the place of, if it still fits."""
    _, events, _ = carry(position, later)
    return next((event for event in events if isinstance(event, StepEvent)), None)


def _not_replaced(
    played: Sequence[Event], later: Sequence[Original]
) -> tuple[list[Original], set[int]]:
    """The originals still to come, and those among them that are dropped if they do not fit:
    the one at the fork, and the choices that a replaced step brought up."""
    waiting, optional = list(later), {id(original) for original in later[:1]}
    for step in (event for event in played if isinstance(event, StepEvent)):
        for index, original in enumerate(waiting):
            other = original.moment.event
            if isinstance(other, Skip) or (step.FOLLOW_UP and id(original) not in optional):
                break
            if isinstance(other, StepEvent) and _same_role(step, other):
                del waiting[index]
                for follower in waiting[index:]:
                    if not getattr(follower.moment.event, "FOLLOW_UP", False):
                        break
                    optional.add(id(follower))
                break
    return waiting, optional


def _same_role(step: StepEvent, other: StepEvent) -> bool:
    if step.CHANCE or other.CHANCE or step.FOLLOW_UP or other.FOLLOW_UP:
        return type(step) is type(other) and step.seat == other.seat
    return step.seat == other.seat


def misfit_of(
    run: Run, event: Event, original: Original, keep_faults: bool = False
) -> tuple[str | None, str] | None:
    """Take the line, and give the rule and the reason if it does not fit."""
    stated = original.moment.stated
    cards = run.rules.moves.cards_meant(run.table, event) if isinstance(event, StepEvent) else ()
    excused = original.broke if keep_faults else ()
    faults = [fault for fault in run.take(event, stated) if fault.rule not in excused]
    if faults:
        reason = explain(run.setup, faults[0], event.seat if isinstance(event, StepEvent) else None)
        also = " It broke this rule in the game too." if faults[0].rule in original.broke else ""
        return faults[0].rule, reason + also
    if original.cards and not cards and run.holed:
        return None, f"It meant {listed(original.cards)}, and what lies there now is not known."
    if list(cards) != list(original.cards):
        return None, f"It meant {listed(original.cards)}, and would now mean {listed(cards)}."
    if stated is not None and None in run.scores():
        return None, "This round is taken on trust, so nobody can say how it would have gone."
    return None
